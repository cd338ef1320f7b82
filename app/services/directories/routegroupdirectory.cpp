#include "app/services/directories/routegroupdirectory.h"

#include "models/core/times.h"

#include <algorithm>

namespace sandscope {
namespace {

constexpr std::chrono::minutes PauseWithoutGroups{5};

} // namespace

RouteGroupDirectory::RouteGroupDirectory(Workspace &workspace)
    : m_workspace(workspace)
{}

void RouteGroupDirectory::update()
{
    QSet<QString> present;
    for (const SnapshotPtr &snapshot : m_workspace.fleet()) {
        const QString id = snapshot->source->id;
        // A list that is loading again is that of another account.
        if (snapshot->section != Snapshot::Section::Main || !snapshot->lastSuccess.isValid())
            continue;
        present.insert(id);
        RouteGroupReader *reader =
            m_workspace.capability(*snapshot->source, &Service::routeGroupReader);
        if (!reader || snapshot->error)
            continue;
        Known &known = m_known[id];
        const bool pausing = known.groups.all().isEmpty() && known.askedAt.isValid()
                             && elapsed(known.askedAt, snapshot->lastSuccess) < PauseWithoutGroups;
        if (known.waiting || pausing || known.askedAt == snapshot->lastSuccess)
            continue;
        known.askedAt = snapshot->lastSuccess;
        known.waiting = true;
        reader->routeGroups(known.request.restart(),
                            std::bind_front(&RouteGroupDirectory::adopt, this, id));
    }
    if (std::erase_if(m_known, [&](const auto &known) { return !present.contains(known.first); })
        > 0)
        emit changed();
}

void RouteGroupDirectory::forgetTimes()
{
    for (auto &[id, known] : m_known)
        known.askedAt = {};
}

bool RouteGroupDirectory::isBusy() const
{
    return std::ranges::any_of(m_known, [](const auto &known) { return known.second.waiting; });
}

QHash<QString, RouteGroups> RouteGroupDirectory::groups() const
{
    QHash<QString, RouteGroups> groups;
    for (const auto &[id, known] : m_known)
        groups.insert(id, known.groups);
    return groups;
}

void RouteGroupDirectory::adopt(const QString &sourceId, const Result<QList<RouteGroup>> &groups)
{
    Known &known = m_known.at(sourceId);
    known.waiting = false;
    if (groups && known.groups.equals(*groups))
        return;
    if (groups)
        known.groups = RouteGroups(*groups);
    else
        known.groups.setError(groups.error());
    emit changed();
}

} // namespace sandscope
