#include "app/services/explanations/explanations.h"

namespace sandscope {
namespace {

QString accountOf(const Source &source)
{
    return source.url + u'\n' + source.org;
}

} // namespace

QString explanationKey(const Subject &subject)
{
    return subject.key() + subject.sandbox().routingKey + u'\n' + accountOf(subject.source());
}

Explanations::Explanations(Workspace &workspace)
    : m_workspace(workspace)
{}

bool Explanations::canAsk(const Subject &subject) const
{
    return subject && subject.listed
           && m_workspace.capability(subject.source(), &Service::explainer);
}

bool Explanations::isOff(const Source &source) const
{
    return m_accountsWithAiOff.contains(accountOf(source));
}

void Explanations::ask(const Subject &subject, ExplainMode mode)
{
    if (!canAsk(subject))
        return;
    if (!slot(subject, mode))
        m_slots.insert(explanationKey(subject), new Slots);
    Slot &own = *slot(subject, mode);
    if (own.answer.asked.isValid())
        return;

    own.answer.asked = m_workspace.clock().now();
    own.answer.error.reset();
    const auto keep = [this, &answer = own.answer,
                       key = subject.key()](Result<Explanation> result) {
        answer.asked = {};
        if (result)
            answer.explanation = std::make_shared<const Explanation>(std::move(*result));
        else
            answer.error = result.error();
        emit changed(key);
    };
    fetch(subject, mode, own.request.restart(), keep);
    emit changed(subject.key());
}

void Explanations::cancel(const Subject &subject, ExplainMode mode)
{
    if (Slot *own = slot(subject, mode)) {
        own->request.cancel();
        own->answer.asked = {};
        emit changed(subject.key());
    }
}

Explanations::Answer Explanations::answer(const Subject &subject, ExplainMode mode) const
{
    if (const ExplanationPtr saved = m_workspace.savedExplanation(subject.source()))
        return {saved->mode == mode ? saved : nullptr};
    const Slot *own = slot(subject, mode);
    return own ? own->answer : Answer();
}

void Explanations::fetch(const Subject &subject, ExplainMode mode, QObject *context,
                         const Callback<Explanation> &done)
{
    const auto conclude = [this, source = subject.entry->source, done](Result<Explanation> result) {
        if (result)
            m_accountsWithAiOff.remove(accountOf(*source));
        else if (result.error().kind == Error::Kind::Forbidden)
            m_accountsWithAiOff.insert(accountOf(*source));
        if (result && source->kind == Source::Kind::Demo)
            result->author = Explanation::Author::Sample;
        done(std::move(result));
    };
    m_workspace.capability(subject.source(), &Service::explainer)
        ->explain(subject.sandbox().id, mode, m_workspace.redactor(subject), context, conclude);
}

Explanations::Slot *Explanations::slot(const Subject &subject, ExplainMode mode) const
{
    Slots *both = m_slots.object(explanationKey(subject));
    return both ? &both->at(size_t(mode)) : nullptr;
}

} // namespace sandscope
