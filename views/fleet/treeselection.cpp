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

/// The subject of a row that the service no longer lists, as we last saw it. A row that the filter
/// hides stands for nothing, since an action must apply only to what the user sees.
Subject vanishedSubject(const RowId &id, const Subject &lastSeen, const TreeModel &model)
{
    Subject subject = findSubject(model.fleet(), id.owner);
    subject.partKey = id.part;
    if (subject && (id.part.isEmpty() || subject.part()))
        return {};
    const auto sameSource = [&](const SnapshotPtr &snapshot) {
        return snapshot->source->id == lastSeen.source().id;
    };
    if (lastSeen.key() != id.owner || std::ranges::none_of(model.fleet(), sameSource)
        || !model.filter().matches(*lastSeen.snapshot, *lastSeen.entry,
                                   lastSeen.snapshot->lastSuccess))
        return {};
    subject = lastSeen;
    subject.listed = false;
    return subject;
}

} // namespace

Selection selectionIn(const FleetTree &tree, const Subject &lastFocus)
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
        selection.focus = vanishedSubject(*wanted.begin(), lastFocus, tree.treeModel());
    }
    if (selection.focus)
        selection.subjects = {selection.focus};
    return selection;
}

} // namespace sandscope
