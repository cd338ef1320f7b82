#include "app/gui/explaincontroller.h"

#include "models/core/times.h"

using namespace std::chrono_literals;

namespace sandscope::gui {
namespace {

/// A name can come back as another sandbox, or under another account.
QString recordKey(const Subject &subject)
{
    return subject.key() + u'\n' + subject.sandbox().routingKey + u'\n' + subject.source().url
           + u'\n' + subject.source().org;
}

} // namespace

ExplainController::ExplainController(Workspace &workspace, MainWindow &window)
    : m_workspace(workspace)
    , m_window(window)
{
    const Actions &actions = window.commands();
    connect(actions.explain, &QAction::triggered, this, [this] { ask(ExplainMode::Explain); });
    connect(actions.showContext, &QAction::triggered, this, [this] { ask(ExplainMode::Context); });
    connect(actions.cancelExplain, &QAction::triggered, this, &ExplainController::cancel);
}

void ExplainController::setSubject(const Subject &subject)
{
    m_subject = subject;
    update();
}

ExplanationPtr ExplainController::explanationOf(const Subject &subject) const
{
    const Record *record = m_records.object(recordKey(subject));
    return record ? record->modes.at(size_t(ExplainMode::Explain)).answer
                  : m_workspace.savedExplanation(subject.source());
}

bool ExplainController::canAsk() const
{
    return m_subject && m_subject.listed && m_workspace.inspector(m_subject.source());
}

void ExplainController::ask(ExplainMode mode)
{
    m_window.raisePanel(m_window.explainPanel());
    const QString key = recordKey(m_subject);
    if (!m_records.contains(key))
        m_records.insert(key, new Record);
    Record &record = *m_records.object(key);
    const bool switching = std::exchange(record.shown, mode) != mode;
    Slot &slot = record.slot();
    if (const ExplanationPtr saved = m_workspace.savedExplanation(m_subject.source())) {
        slot.answer = saved;
    } else if (!slot.asked.isValid() && !(switching && slot.answer)) {
        slot.asked = m_workspace.clock().now();
        slot.error.reset();
        m_workspace.explain(
            m_subject, mode, slot.request.restart(), [this, &slot](Result<Explanation> answer) {
                slot.asked = {};
                if (answer)
                    slot.answer = std::make_shared<const Explanation>(std::move(*answer));
                else
                    slot.error = answer.error();
                update();
            });
    }
    update();
}

void ExplainController::cancel()
{
    if (Record *record = m_records.object(recordKey(m_subject))) {
        record->slot().request.cancel();
        record->slot().asked = {};
    }
    update();
}

QString ExplainController::note() const
{
    if (!m_subject.listed)
        return tr("It is no longer listed, so there is nothing to ask about.");
    if (!canAsk())
        return m_subject.snapshot->error && m_subject.sandbox().readiness
                   ? tr("Its connection has no working key.")
                   : noExplanationText(m_subject.source());
    if (m_subject.source().kind == Source::Kind::Demo)
        return tr("In the demo, Explain shows a sample and runs no model.");
    return tr("Explain asks Signadot's language model. Show context gives its input, and runs no "
              "model.");
}

void ExplainController::update()
{
    ExplainPanel::State state{.subject = m_subject};
    ExplanationPtr saved;
    m_ticker.cancel();
    if (m_subject) {
        saved = m_workspace.savedExplanation(m_subject.source());
        state.evidence = m_window.details().availableEvidence();
        state.note = note();
        if (saved && saved->mode == ExplainMode::Explain)
            state.answer = saved;
        else if (saved)
            state.note = tr("This saved reply holds context messages, which may hold secrets.");
    }
    if (Record *record = m_subject ? m_records.object(recordKey(m_subject)) : nullptr) {
        const Slot &slot = record->slot();
        state.answer = slot.answer;
        state.error = slot.error;
        if (slot.asked.isValid()) {
            state.waiting = elapsed(slot.asked, m_workspace.clock().now());
            m_workspace.clock().after(1s, m_ticker.restart(), [this] { update(); });
        }
    }
    const Actions &actions = m_window.commands();
    actions.explain->setEnabled(canAsk());
    actions.showContext->setEnabled(canAsk() || (saved && saved->mode == ExplainMode::Context));
    actions.cancelExplain->setEnabled(state.waiting.has_value());
    m_window.explainPanel().showState(state);
}

} // namespace sandscope::gui
