#pragma once

#include "app/gui/handoffcontroller.h"
#include "app/services/services.h"

namespace sandscope::gui {

/// Reads the logs of the sandbox that the user rests on, and wires Diagnose and Copy reply.
class DiagnosisController final : public QObject
{
    Q_OBJECT

public:
    /// How long a sandbox stays selected before its evidence is read.
    static constexpr std::chrono::milliseconds Rest{250};

    DiagnosisController(Services &services, MainWindow &window, HandoffController &handoff);

    void followSelection();

private:
    const Subject &focus() const { return m_window.fleetPage().selection().focus; }
    /// What Diagnose would read.
    QList<Subject> undiagnosed() const;
    void awaitRest();
    void showProgress();
    void copyReply();

    Diagnoses &m_diagnoses;
    Clock &m_clock;
    MainWindow &m_window;
    HandoffController &m_handoff;
    QString m_restingOn; ///< The sandbox and its state, which are read once.
    Scope m_rest;
    Scope m_reply;
};

} // namespace sandscope::gui
