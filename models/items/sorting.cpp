#include "models/items/sorting.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace sandscope {
namespace {

/// A text with its beginning packed into numbers, which settle most comparisons on the spot.
class SortText
{
public:
    SortText() = default;
    explicit SortText(QString text)
        : m_text(std::move(text))
    {
        const qsizetype packed = std::min<qsizetype>(m_text.size(), 4 * m_head.size());
        for (qsizetype i = 0; i < packed; ++i)
            m_head[i / 4] |= quint64(m_text.at(i).unicode()) << (48 - 16 * (i % 4));
    }

    int compare(const SortText &other) const
    {
        for (size_t i = 0; i < m_head.size(); ++i) {
            if (m_head[i] != other.m_head[i])
                return m_head[i] < other.m_head[i] ? -1 : 1;
        }
        return m_text.isSharedWith(other.m_text) ? 0 : m_text.compare(other.m_text);
    }

private:
    std::array<quint64, 3> m_head{};
    QString m_text;
};

struct SortKey
{
    enum Band { Source, Present, Absent };

    Band band = Present;
    qint64 number = 0;
    SortText text; ///< With its case folded.
    SortText name; ///< Breaks ties.
};

SortKey groupKey(const Group &group, Column column)
{
    if (group.role == Group::Role::Remainder)
        return {.band = SortKey::Absent};
    if (column == Column::Name || column == Column::Holder)
        return {.text = SortText(group.title.toCaseFolded())};
    const Health worst = group.counts.worst();
    return {.number = (qint64(worst) << 32) - group.counts.of(worst),
            .name = SortText(group.title)};
}

SortKey sortKey(const Node &node, Column column)
{
    if (node.kind == Node::Kind::Source)
        return {.band = SortKey::Source};
    if (node.group)
        return groupKey(*node.group, column);

    SortKey key{.name = SortText(node.entry->sandbox->name)};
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
        const QString text = cellText(node, column, {});
        key.band = text.isEmpty() ? SortKey::Absent : SortKey::Present;
        key.text = SortText(text.toCaseFolded());
    }
    return key;
}

bool comesFirst(const SortKey &left, const SortKey &right, Qt::SortOrder order)
{
    if (left.band != right.band)
        return left.band < right.band;
    if (left.number != right.number)
        return (left.number < right.number) == (order == Qt::AscendingOrder);
    if (const int text = left.text.compare(right.text); text != 0)
        return (text < 0) == (order == Qt::AscendingOrder);
    return left.name.compare(right.name) < 0;
}

void sortChildren(Node &node, Column column, Qt::SortOrder order)
{
    std::vector<SortKey> keys;
    keys.reserve(node.children.size());
    for (Node &child : node.children) {
        child.parent = &node;
        keys.push_back(sortKey(child, column));
    }
    std::vector<size_t> positions(keys.size());
    std::iota(positions.begin(), positions.end(), 0);
    std::ranges::stable_sort(positions, [&](size_t left, size_t right) {
        return comesFirst(keys[left], keys[right], order);
    });
    std::vector<Node> sorted;
    sorted.reserve(keys.size());
    for (const size_t position : positions)
        sorted.push_back(std::move(node.children[position]));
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
