#include "models/items/routegroupsmodel.h"

#include "models/core/text.h"
#include "models/core/tr.h"

#include <algorithm>

namespace sandscope {
namespace {

/// A degraded sandbox is ready as far as its service is concerned.
bool holdsUp(const RouteGroup &group, const Entry &member)
{
    return group.ready == false && member.health != Health::Ok && member.health != Health::Degraded;
}

/// The most urgent first.
QList<EntryPtr> holdingUp(const RouteGroup &group, QList<EntryPtr> members)
{
    members.removeIf([&group](const EntryPtr &member) { return !holdsUp(group, *member); });
    std::ranges::stable_sort(members, {}, &Entry::health);
    return members;
}

Health healthOf(const RouteGroup &group, const QList<EntryPtr> &awaited)
{
    if (!group.ready)
        return Health::Unknown;
    if (*group.ready)
        return Health::Ok;
    const bool starting = !awaited.isEmpty() && awaited.first()->health == Health::Starting;
    return starting ? Health::Starting : Health::Failed;
}

QString problemOf(const RouteGroup &group, const QList<EntryPtr> &awaited, qsizetype unlisted)
{
    QStringList parts;
    if (awaited.size() == 1)
        parts << Tr::tr("Waits for %1").arg(awaited.first()->sandbox->name);
    else if (awaited.size() > 1)
        parts << Tr::tr("Waits for %1 and %n more", nullptr, int(awaited.size()) - 1)
                     .arg(awaited.first()->sandbox->name);
    else if (group.members.isEmpty())
        parts << Tr::tr("Matches no sandbox");
    else if (group.ready == false)
        parts << group.message;
    if (unlisted > 0)
        parts << Tr::tr("%n member(s) (is|are) in no list", nullptr, int(unlisted));
    return joined(parts, "; ");
}

} // namespace

RouteGroupsModel::RouteGroupsModel(QObject *parent)
    : TreeModel({Column::Name, Column::Status, Column::Problem, Column::Where, Column::Age,
                 Column::Connection, Column::RoutingKey, Column::Description},
                Node::Kind::Sandbox, parent)
{}

bool RouteGroupsModel::appliesTo(const Fleet &fleet, const FleetContext &context) const
{
    return std::ranges::any_of(fleet, [&context](const SnapshotPtr &snapshot) {
        return !context.routeGroups.value(snapshot->source->id).all().isEmpty();
    });
}

void RouteGroupsModel::populate(Node &root) const
{
    for (const SnapshotPtr &snapshot : fleet()) {
        if (snapshot->section != Snapshot::Section::Main)
            continue;
        const RouteGroups groups = context().routeGroups.value(snapshot->source->id);
        QHash<const RouteGroup *, QList<EntryPtr>> members;
        for (const EntryPtr &entry : snapshot->entries) {
            for (const RouteGroupPtr &group : groups.holding(*entry->sandbox))
                members[group.get()].append(entry);
        }
        for (const RouteGroupPtr &group : groups.all()) {
            Node row = groupRow(snapshot, group, members.value(group.get()));
            row.group->stale = snapshot->isStale() || groups.error();
            if (groups.error())
                row.group->summary = tr("As last seen: %1").arg(groups.error()->cause);
            if (!row.children.empty() || filter().matches(*group))
                root.children.push_back(std::move(row));
        }
    }
    QSet<QString> seen;
    for (Node &group : root.children) {
        for (Node &member : group.children) {
            member.repeated = seen.contains(member.entry->key);
            seen.insert(member.entry->key);
        }
    }
}

Node RouteGroupsModel::groupRow(const SnapshotPtr &snapshot, const RouteGroupPtr &group,
                                const QList<EntryPtr> &members) const
{
    const QList<EntryPtr> awaited = holdingUp(*group, members);
    Node row = Node::ofGroup("routegroup:" + snapshot->id + u':' + group->name, group->name);
    row.group->routeGroup = group;
    row.group->health = healthOf(*group, awaited);
    row.group->summary = problemOf(*group, awaited, group->members.size() - members.size());
    if (!filter().isEmpty())
        row.opening = Node::Opening::AtMatch;
    else if (!awaited.isEmpty())
        row.opening = Node::Opening::Open;

    // The name of one group finds its members, but must not bring in their other groups.
    Filter ofMembers = filter();
    FleetContext ownContext = context();
    ownContext.routeGroups = {{snapshot->source->id, RouteGroups({*group})}};
    ofMembers.setContext(ownContext);
    const bool whole = filter().matches(*group);
    for (const EntryPtr &member : members) {
        if (!whole && !ofMembers.matches(*snapshot, *member, now()))
            continue;
        row.children.emplace_back(Node::ofSandbox(snapshot, member)).matched =
            holdsUp(*group, *member);
        row.group->counts.add(member->health);
    }
    return row;
}

} // namespace sandscope
