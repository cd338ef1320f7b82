#include "views/fleet/treeselection.h"

#include "views/fleet/fleettree.h"

#include <algorithm>

namespace sandscope {
namespace {

/// A group that is open stands for its rows only if none is picked by itself.
QList<Subject> subjectsOf(const QList<const Node *> &nodes, const FleetTree &tree)
{
    const bool anyRow =
        std::ranges::any_of(nodes, [](const Node *node) { return node->entry != nullptr; });
    QList<Subject> subjects;
    QSet<RowId> seen;
    for (const Node *node : nodes) {
        if (!node->entry && anyRow && tree.isExpanded(tree.treeModel().indexOf(*node)))
            continue;
        for (const Subject &subject : tree.treeModel().subjects(*node)) {
            const RowId id{subject.key(), subject.partKey};
            if (!seen.contains(id) && !seen.contains({id.owner}))
                subjects.append(subject);
            seen.insert(id);
        }
    }
    return subjects;
}

/// The row is not in the tree: either the filter hides it, or it is as we last saw it.
Subject absentSubject(const RowId &id, const Subject &lastSeen, const Fleet &fleet)
{
    Subject subject = findSubject(fleet, id.owner);
    subject.partKey = id.part;
    if (subject && (id.part.isEmpty() || subject.part()))
        return subject;
    const auto sameSource = [&](const SnapshotPtr &snapshot) {
        return snapshot->source->id == lastSeen.source().id;
    };
    if (lastSeen.key() != id.owner || std::ranges::none_of(fleet, sameSource))
        return {};
    subject = lastSeen;
    subject.listed = false;
    return subject;
}

} // namespace

Selection selectionIn(const FleetTree &tree, const Fleet &fleet, const Subject &lastFocus)
{
    const QList<const Node *> nodes = tree.place().selectedNodes();
    const QSet<RowId> &wanted = tree.place().selectedIds();
    Selection selection{.subjects = subjectsOf(nodes, tree)};
    if (nodes.size() == 1) {
        const Node &node = *nodes.first();
        selection.focus = node.subject();
        selection.source = node.kind == Node::Kind::Source ? node.snapshot : nullptr;
        selection.groupTitle = node.group ? node.group->title : QString();
    } else if (nodes.isEmpty() && wanted.size() == 1) {
        selection.focus = absentSubject(*wanted.begin(), lastFocus, fleet);
    }
    if (selection.focus)
        selection.subjects = {selection.focus};
    return selection;
}

} // namespace sandscope
