#pragma once

#include "models/domain/routegroup.h"
#include "models/domain/snapshot.h"

#include <vector>

namespace sandscope {

/// What a row is, wherever it stands: it survives polls, sorting, filtering and regrouping.
struct RowId
{
    QString owner; ///< The key of an entry, a snapshot or a group.
    QString part;
    QString within; ///< The key of its route group: a sandbox may stand under several.

    bool isNull() const { return owner.isEmpty(); }
    bool operator==(const RowId &) const = default;
};

inline size_t qHash(const RowId &id, size_t seed = 0)
{
    return qHashMulti(seed, id.owner, id.part, id.within);
}

struct Group
{
    enum class Role {
        Plain,
        Warning,   ///< Its rows share a problem that does not change their health.
        Remainder, ///< The rows that fit no other group. It comes last.
    };

    QString key;
    QString title;
    QString summary;
    HealthCounts counts;
    int unproven = 0;   ///< How many of its rows are: see Node::isUnproven().
    bool stale = false; ///< Whether any of its rows is.
    Role role = Role::Plain;
    RouteGroupPtr routeGroup;     ///< Set for the row of one.
    std::optional<Health> health; ///< A route group's own, which stands for that of its rows.

    bool operator==(const Group &) const = default;
};

/// A row of a tree.
struct Node
{
    enum class Kind : quint8 { Root, Source, Group, Sandbox, Part };

    /// How the row shows until the user opens or closes it.
    enum class Opening : quint8 { Closed, Open, AtMatch };

    static Node ofSource(const SnapshotPtr &snapshot);
    static Node ofGroup(const QString &key, const QString &title);
    static Node ofSandbox(const SnapshotPtr &snapshot, const EntryPtr &entry);
    static Node ofPart(const SnapshotPtr &snapshot, const EntryPtr &entry, const Part &part);

    RowId id() const;
    /// Empty for a source or a group.
    Subject subject() const;
    std::optional<Health> health() const;
    bool isStale() const;
    /// See Entry::isUnproven(). A group is if it is healthy and any of its rows is.
    bool isUnproven() const;
    int childCount() const { return pendingParts + int(children.size()); }

    Kind kind = Kind::Root;
    Opening opening = Opening::Closed;
    /// The filter found its sandbox through this part, or this sandbox holds up its route group.
    bool matched = false;
    bool repeated = false; ///< The tree has another row for the same sandbox.
    int row = 0;
    /// The number of its sandbox's parts, until TreeModel::childrenOf() has made rows of them.
    mutable int pendingParts = 0;
    const Node *parent = nullptr;
    SnapshotPtr snapshot;
    EntryPtr entry;
    const Part *part = nullptr; ///< Owned by `entry`.
    std::unique_ptr<Group> group;
    mutable std::vector<Node> children;
};

/// Collects rows under groups that it makes as they are needed.
class Grouper
{
public:
    /// `prefix` sets these groups' keys apart from all others.
    Grouper(Node &parent, QString prefix);

    /// Adds `child` to the group `key`, and counts it.
    void add(const QString &key, const QString &title, Node child);

private:
    Node &m_parent;
    QString m_prefix;
    QHash<QString, size_t> m_positions;
};

} // namespace sandscope
