#include "models/items/sorting.h"

#include <algorithm>

namespace sandscope {
namespace {

struct SortKey
{
    enum Band { Source, Present, Absent };

    Band band = Present;
    qint64 number = 0;
    QString text;
    QString name; ///< Breaks ties.
    size_t position = 0;
};

SortKey groupKey(const Group &group, Column column)
{
    if (group.role == Group::Role::Remainder)
        return {.band = SortKey::Absent};
    if (column == Column::Name || column == Column::Holder)
        return {.text = group.title};
    const Health worst = group.counts.worst();
    return {.number = (qint64(worst) << 32) - group.counts.of(worst), .name = group.title};
}

SortKey sortKey(const Node &node, Column column)
{
    if (node.kind == Node::Kind::Source)
        return {.band = SortKey::Source};
    if (node.group)
        return groupKey(*node.group, column);

    SortKey key{.name = node.entry->sandbox->name};
    if (column == Column::Status) {
        // Among the healthy, those with a problem come first.
        const Finding *finding = cellFinding(node);
        key.number = 2 * qint64(node.health().value_or(Health::Unknown))
                     + (finding && finding->isProblem() ? 0 : 1);
    } else if (isTimeColumn(column)) {
        const QDateTime time = cellTime(node, column);
        key.band = time.isValid() ? SortKey::Present : SortKey::Absent;
        // Ascending means the shortest span first, which for a past time is the latest.
        if (time.isValid())
            key.number = time.toMSecsSinceEpoch() * (column == Column::Expires ? 1 : -1);
    } else {
        key.text = cellText(node, column, {});
        key.band = key.text.isEmpty() ? SortKey::Absent : SortKey::Present;
    }
    return key;
}

bool comesFirst(const SortKey &left, const SortKey &right, Qt::SortOrder order)
{
    if (left.band != right.band)
        return left.band < right.band;
    if (left.number != right.number)
        return (left.number < right.number) == (order == Qt::AscendingOrder);
    if (const int text = left.text.compare(right.text, Qt::CaseInsensitive); text != 0)
        return (text < 0) == (order == Qt::AscendingOrder);
    if (const int name = left.name.compare(right.name); name != 0)
        return name < 0;
    return left.position < right.position;
}

void sortChildren(Node &node, Column column, Qt::SortOrder order)
{
    std::vector<SortKey> keys;
    keys.reserve(node.children.size());
    for (Node &child : node.children) {
        child.parent = &node;
        keys.push_back(sortKey(child, column));
        keys.back().position = keys.size() - 1;
    }
    std::ranges::sort(keys, [order](const SortKey &left, const SortKey &right) {
        return comesFirst(left, right, order);
    });
    std::vector<Node> sorted;
    sorted.reserve(keys.size());
    for (const SortKey &key : keys)
        sorted.push_back(std::move(node.children.at(key.position)));
    node.children = std::move(sorted);
}

} // namespace

void arrange(Node &node, Column column, Qt::SortOrder order)
{
    if (node.kind != Node::Kind::Sandbox && node.children.size() > 1)
        sortChildren(node, column, order);
    int row = 0;
    for (Node &child : node.children) {
        child.parent = &node;
        child.row = row++;
        arrange(child, column, order);
    }
}

} // namespace sandscope
