#include "app/gui/diagnosiscontroller.h"

#include "models/report/diagnosisoutput.h"

namespace sandscope::gui {

using Depth = Diagnosis::Depth;

DiagnosisController::DiagnosisController(Services &services, MainWindow &window,
                                         HandoffController &handoff)
    : m_diagnoses(services.diagnoses)
    , m_clock(services.workspace.clock())
    , m_window(window)
    , m_handoff(handoff)
{
    const Actions &actions = window.commands();
    connect(actions.diagnose, &QAction::triggered, this,
            [this] { m_diagnoses.start(undiagnosed()); });
    connect(actions.cancelDiagnose, &QAction::triggered, &m_diagnoses, &Diagnoses::cancel);
    connect(actions.copyReply, &QAction::triggered, this, &DiagnosisController::copyReply);
    connect(&m_diagnoses, &Diagnoses::changed, this, &DiagnosisController::showProgress);
}

void DiagnosisController::followSelection()
{
    awaitRest();
    showProgress();
    m_window.commands().copyReply->setEnabled(bool(focus()));
}

QList<Subject> DiagnosisController::undiagnosed() const
{
    QList<Subject> subjects =
        focus() ? QList<Subject>{focus()} : m_window.inspector().causes().problems();
    subjects.removeIf([this](const Subject &subject) {
        const DiagnosisPtr &known = subject.entry->diagnosis;
        const bool worthRetrying =
            known && known->depth > Depth::Status && !known->cause && !known->unread.isEmpty();
        return !worthRetrying && !m_diagnoses.hasMoreToRead(subject, Depth::Full);
    });
    return subjects;
}

void DiagnosisController::awaitRest()
{
    const bool rests = focus() && focus().entry->isProblem() && !m_window.isPassingRows()
                       && m_diagnoses.hasMoreToRead(focus(), Depth::Logs);
    const QString place = rests ? focus().key() + focus().sandbox().state() : QString();
    if (std::exchange(m_restingOn, place) == place)
        return;
    QObject *context = m_rest.restart();
    if (!rests)
        return;
    m_clock.after(Rest, context, [this, context] {
        m_diagnoses.diagnose(focus(), Depth::Logs, context, [](const Subject & /*diagnosed*/) {});
    });
}

void DiagnosisController::showProgress()
{
    const Actions &actions = m_window.commands();
    const Diagnoses::Progress progress = m_diagnoses.progress();
    actions.diagnose->setEnabled((focus() || !m_diagnoses.isRunning()) && !undiagnosed().isEmpty());
    actions.cancelDiagnose->setEnabled(m_diagnoses.isRunning());
    m_window.inspector().causes().showProgress(progress.done, progress.total);
    m_window.explainPanel().diagnosis().setReading(focus() && m_diagnoses.isReading(focus()));
}

// The reply is worth little without the deciding line, so it waits for the logs.
void DiagnosisController::copyReply()
{
    const auto copy = [this](const Subject &subject) {
        m_handoff.copy(shortReply(subject, dashboardUrl(subject)), false);
    };
    QObject *context = m_reply.restart();
    if (!focus().entry->isProblem() || !m_diagnoses.hasMoreToRead(focus(), Depth::Logs)) {
        copy(focus());
        return;
    }
    m_rest.cancel();
    m_window.say(tr("Reading the evidence for the reply…"));
    m_diagnoses.diagnose(focus(), Depth::Logs, context, copy);
}

} // namespace sandscope::gui
