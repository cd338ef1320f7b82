#include "app/gui/explaincontroller.h"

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
    m_window.raisePanel(m_window.explainPanel());
    const bool switching = shownMode() != mode;
    if (mode == ExplainMode::Context)
        m_showingContext.insert(m_subject.key());
    else
        m_showingContext.remove(m_subject.key());
    if (!switching || !m_explanations.answer(m_subject, mode).explanation)
        m_explanations.ask(m_subject, mode);
    update();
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
        state.note = note();
        state.answer = answer.explanation;
        state.error = answer.error;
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
