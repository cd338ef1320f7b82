#pragma once

#include "app/services/workspace/workspace.h"

namespace sandscope {

/// Reads one log, and goes on asking for what is new until it is paused or destroyed.
class LogFollower final : public QObject
{
    Q_OBJECT

public:
    static constexpr std::chrono::seconds Interval{2};

    LogFollower(Workspace &workspace, Subject subject, LogTarget target);

    /// Asks now, giving up a request that is out.
    void fetch();
    /// While paused, it asks only through fetch().
    void setPaused(bool paused) { m_paused = paused; }
    /// While nobody is looking, it asks rarely.
    void setUnattended(bool unattended) { m_unattended = unattended; }

signals:
    /// After every reply, with the lines that no earlier reply had. There may be none.
    void received(const QList<sandscope::LogLine> &lines);
    /// It tries again if the error is transient, and otherwise stops.
    void failed(const sandscope::Error &error);

private:
    /// The latest time of a container, and how many of its lines had that time.
    struct Position
    {
        QDateTime time;
        qsizetype count = 0;
    };

    void conclude(const Result<QList<LogLine>> &lines);
    QString since() const;
    QList<LogLine> takeNew(const QList<LogLine> &lines);

    Workspace &m_workspace;
    Subject m_subject;
    LogTarget m_target;
    QHash<QString, Position> m_positions; ///< By container.
    bool m_paused = false;
    bool m_unattended = false;
    Scope m_request;
};

} // namespace sandscope
