#pragma once

#include "app/services/workspace/workspace.h"

#include <map>

namespace sandscope {

/// The route groups of each source that has such a thing. They are read apart from the sandboxes,
/// so that a failure here leaves those alone.
class RouteGroupDirectory final : public QObject
{
    Q_OBJECT

public:
    explicit RouteGroupDirectory(Workspace &workspace);

    /// Asks each source whose sandboxes are newer than its groups. One that had no groups is asked
    /// only every few minutes.
    void update();
    /// Lets the next update ask every source.
    void forgetTimes();

    bool isBusy() const;
    /// By source id.
    QHash<QString, RouteGroups> groups() const;

signals:
    void changed();

private:
    struct Known
    {
        RouteGroups groups;
        QDateTime askedAt; ///< The time of the poll that they were last asked for after.
        Scope request;
        bool waiting = false;
    };

    void adopt(const QString &sourceId, const Result<QList<RouteGroup>> &groups);

    Workspace &m_workspace;
    std::map<QString, Known> m_known;
};

} // namespace sandscope
