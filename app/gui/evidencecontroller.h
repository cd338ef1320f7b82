#pragma once

#include "app/gui/logfollower.h"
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
    void fetchLog();
    void loadJobs();
    void followJob();
    void loadTests(const QString &cursor);
    void loadMesh();
    Inspector *inspector() const;

    Workspace &m_workspace;
    MainWindow &m_window;
    DetailsPane &m_details;
    Subject m_subject;
    QString m_loaded; ///< Names the row and the tab that the scopes below work for.
    QString m_counts; ///< What the status said when they began.
    Scope m_request;
    Scope m_jobLog;
    LogTarget m_logTarget;
    LogFollower m_follower;
    QList<TestExecution> m_tests;
    QString m_testCursor;
};

} // namespace sandscope::gui
