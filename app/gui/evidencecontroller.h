#pragma once

#include "app/services/evidence/logfollower.h"
#include "app/services/workspace/workspace.h"
#include "views/mainwindow.h"

namespace sandscope::gui {

/// Loads what the tab in front of the details needs, and stops when nobody is looking at it.
class EvidenceController final : public QObject
{
    Q_OBJECT

public:
    EvidenceController(Workspace &workspace, MainWindow &window);

    /// Call this before the details show the subject, and update() after.
    void setSubject(const Subject &subject) { m_subject = subject; }
    void update();

private:
    void load();
    void restartLog();

    void loadJobs();
    void followJob();
    void loadTests(const QString &cursor);
    void loadMesh();
    template<typename T>
    T *reader(T *(Service::*getter)()) const
    {
        return m_subject ? m_workspace.capability(m_subject.source(), getter) : nullptr;
    }

    Workspace &m_workspace;
    MainWindow &m_window;
    DetailsPane &m_details;
    Subject m_subject;
    QString m_loaded; ///< Names the row and the tab that the scopes below work for.
    QString m_state;  ///< What the status said when they began.
    Scope m_request;
    Scope m_jobLog;
    LogTarget m_logTarget;
    std::optional<LogFollower> m_follower;
    QList<TestExecution> m_tests;
    QString m_testCursor;
};

} // namespace sandscope::gui
