#include "models/items/node.h"

namespace sandscope {

Node Node::ofSource(const SnapshotPtr &snapshot)
{
    return {.kind = Kind::Source, .opening = Opening::Open, .snapshot = snapshot};
}

Node Node::ofGroup(const QString &key, const QString &title)
{
    return {.kind = Kind::Group, .group = std::make_unique<Group>(Group{key, title})};
}

Node Node::ofSandbox(const SnapshotPtr &snapshot, const EntryPtr &entry)
{
    return {.kind = Kind::Sandbox, .snapshot = snapshot, .entry = entry};
}

Node Node::ofPart(const SnapshotPtr &snapshot, const EntryPtr &entry, const Part &part)
{
    return {.kind = Kind::Part, .snapshot = snapshot, .entry = entry, .part = &part};
}

RowId Node::id() const
{
    if (entry && parent && parent->group && parent->group->routeGroup)
        return {entry->key, {}, parent->group->key};
    if (entry)
        return {entry->key, part ? part->key : QString()};
    if (group)
        return {group->key};
    return {snapshot ? snapshot->id : QString()};
}

Subject Node::subject() const
{
    return entry ? Subject{snapshot, entry, id().part} : Subject();
}

std::optional<Health> Node::health() const
{
    if (entry)
        return part ? entry->partHealth(*part) : entry->health;
    if (group && group->health)
        return group->health;
    if (group)
        return group->role == Group::Role::Warning ? Health::Degraded : group->counts.worst();
    if (snapshot && snapshot->error)
        return Health::Failed;
    return std::nullopt;
}

bool Node::isStale() const
{
    return group ? group->stale : snapshot && snapshot->isStale();
}

bool Node::isUnproven() const
{
    if (entry)
        return part ? entry->isUnproven(*part) : entry->isUnproven();
    return group && !group->health && health() == Health::Ok && group->unproven > 0;
}

Grouper::Grouper(Node &parent, QString prefix)
    : m_parent(parent)
    , m_prefix(std::move(prefix))
{}

void Grouper::add(const QString &key, const QString &title, Node child)
{
    auto position = m_positions.constFind(key);
    if (position == m_positions.cend()) {
        position = m_positions.insert(key, m_parent.children.size());
        m_parent.children.push_back(Node::ofGroup("group:" + m_prefix + u':' + key, title));
    }
    Node &node = m_parent.children.at(*position);
    node.group->counts.add(child.health().value_or(Health::Unknown));
    node.group->unproven += int(child.isUnproven());
    node.group->stale = node.group->stale || child.isStale();
    node.children.push_back(std::move(child));
}

} // namespace sandscope
