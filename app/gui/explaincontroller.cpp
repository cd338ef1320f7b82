#include "app/gui/explaincontroller.h"

#include "models/core/text.h"
#include "models/core/times.h"
#include "models/report/describe.h"

#include <QAction>

using namespace std::chrono_literals;

namespace sandscope::gui {

ExplainController::ExplainController(Services &services, MainWindow &window)
    : m_explanations(services.explanations)
    , m_clock(services.workspace.clock())
    , m_window(window)
{
    const Actions &actions = window.commands();
    connect(actions.explain, &QAction::triggered, this, [this] { ask(ExplainMode::Explain); });
    connect(actions.showContext, &QAction::triggered, this, [this] { ask(ExplainMode::Context); });
    connect(actions.cancelExplain, &QAction::triggered, this,
            [this] { m_explanations.cancel(m_subject, shownMode()); });
    connect(&m_explanations, &Explanations::changed, this, &ExplainController::update);
    // Queued, because it comes from inside a text view that is then rewritten.
    connect(&window.explainPanel().diagnosis(), &DiagnosisView::quotationActivated, this,
            &ExplainController::openQuotation, Qt::QueuedConnection);
}

void ExplainController::setSubject(const Subject &subject)
{
    m_subject = subject;
    update();
}

ExplainMode ExplainController::shownMode() const
{
    return m_showingContext.contains(m_subject.key()) ? ExplainMode::Context : ExplainMode::Explain;
}

void ExplainController::ask(ExplainMode mode)
{
    m_window.openTab(DetailsPane::Explain);
    const bool switching = shownMode() != mode;
    if (mode == ExplainMode::Context)
        m_showingContext.insert(m_subject.key());
    else
        m_showingContext.remove(m_subject.key());
    if (!switching || !m_explanations.answer(m_subject, mode).explanation)
        m_explanations.ask(m_subject, mode);
    update();
}

void ExplainController::openQuotation(const Evidence &evidence)
{
    if (evidence.source == Evidence::Source::Context) {
        if (!m_showingContext.contains(m_subject.key()))
            ask(ExplainMode::Context);
        m_window.explainPanel().answer().showQuotation(evidence.text);
        return;
    }
    // A probe belongs to its server's row, and all else to the sandbox's.
    const QString row = evidence.source == Evidence::Source::Probe ? evidence.partKey : QString();
    if (row != m_subject.partKey)
        m_window.fleetPage().reveal(m_subject.key(), row);
    m_window.details().openQuotation(evidence);
}

QString ExplainController::caveat(const Explanation &explanation) const
{
    QStringList sentences;
    if (explanation.isOutOfDate(m_subject.sandbox())) {
        sentences << tr("Out of date: the status has changed since the answer below. It was: %1")
                         .arg(sentence(clipped(explanation.statusLine, 200)));
    }
    if (!m_subject.isCurrent())
        sentences << tr("This is about the sandbox as it was last seen.");
    return sentences.join(u' ');
}

QString ExplainController::note() const
{
    if (!m_subject.listed)
        return tr("It is no longer listed, so there is nothing to ask about.");
    if (!m_explanations.canAsk(m_subject)) {
        if (m_explanations.answer(m_subject, ExplainMode::Context).explanation)
            return tr("This saved reply holds context messages, which may hold secrets.");
        const std::optional<Error> &error = m_subject.snapshot->error;
        return error && error->kind == Error::Kind::Unauthorized
                   ? tr("Its connection has no working key.")
                   : noExplanationText(m_subject.source());
    }
    if (m_explanations.isOff(m_subject.source()))
        return tr("The organisation has the AI feature off. The diagnosis above needs no model.");
    if (m_subject.source().kind == Source::Kind::Demo)
        return tr("In the demo, Explain shows a sample and runs no model.");
    return tr("Explain asks %1's language model. Show context gives its input, and runs no model.")
        .arg(m_subject.source().providerTitle);
}

void ExplainController::update()
{
    ExplainPanel::State state{.subject = m_subject};
    bool hasContext = false;
    m_ticker.cancel();
    if (m_subject) {
        const Explanations::Answer answer = m_explanations.answer(m_subject, shownMode());
        hasContext = m_explanations.answer(m_subject, ExplainMode::Context).explanation != nullptr;
        state.evidence = m_window.details().availableEvidence();
        state.answer = {.answer = answer.explanation,
                        .error = answer.error,
                        .caveat = answer.explanation ? caveat(*answer.explanation) : QString(),
                        .note = note()};
        if (answer.asked.isValid()) {
            state.waiting = elapsed(answer.asked, m_clock.now());
            m_clock.after(1s, m_ticker.restart(), [this] { update(); });
        }
    }
    const Actions &actions = m_window.commands();
    actions.explain->setEnabled(m_explanations.canAsk(m_subject));
    actions.showContext->setEnabled(m_explanations.canAsk(m_subject) || hasContext);
    actions.cancelExplain->setEnabled(state.waiting.has_value());
    m_window.explainPanel().showState(state);
}

} // namespace sandscope::gui
