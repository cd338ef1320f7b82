#include "models/items/sorting.h"

#include "models/domain/headline.h"

#include <algorithm>
#include <numeric>

namespace sandscope {
namespace {

#ifdef Q_OS_WIN
/// Qt's sort keys come out in the wrong order on Windows, so the collator compares the texts.
struct TextKey
{
    const QCollator *collator;
    QString text;

    int compare(const TextKey &other) const { return collator->compare(text, other.text); }
};
#else
using TextKey = QCollatorSortKey;
#endif

} // namespace

struct RowSorter::Key
{
    enum Band { Source, Present, Absent };

    Band band = Present;
    qint64 number = 0;
    std::optional<TextKey> text;
    std::optional<TextKey> name; ///< Breaks ties.

    bool comesBefore(const Key &other, Qt::SortOrder order) const
    {
        if (band != other.band)
            return band < other.band;
        if (number != other.number)
            return (number < other.number) == (order == Qt::AscendingOrder);
        if (const int sign = text && other.text ? text->compare(*other.text) : 0; sign != 0)
            return (sign < 0) == (order == Qt::AscendingOrder);
        return name && other.name && name->compare(*other.name) < 0;
    }
};

// In the C locale, QCollator compares code points and ignores its numeric mode.
RowSorter::RowSorter()
    : m_collator(QCollator().locale().language() == QLocale::C ? QLocale(QLocale::English)
                                                               : QCollator().locale())
{
    m_collator.setNumericMode(true);
    m_collator.setCaseSensitivity(Qt::CaseInsensitive);
}

void RowSorter::arrange(Node &root, Column column, Qt::SortOrder order, const TextOf &textOf)
{
    m_rows = 0;
    arrangeBelow(
        root, [&](const Node &node) { return keyOf(node, column, textOf); }, order);
    // The texts of rows that are long gone must not pile up.
    m_mostRows = std::max(m_mostRows, m_rows);
    if (m_collated.size() > 3 * m_mostRows)
        m_collated.clear();
}

void RowSorter::arrangeBelow(Node &node, const std::function<Key(const Node &)> &keyFor,
                             Qt::SortOrder order)
{
    if (node.kind != Node::Kind::Sandbox && node.children.size() > 1) {
        std::vector<Key> keys;
        keys.reserve(node.children.size());
        for (Node &child : node.children) {
            child.parent = &node;
            keys.push_back(keyFor(child));
        }
        m_rows += qsizetype(keys.size());
        std::vector<size_t> positions(keys.size());
        std::iota(positions.begin(), positions.end(), 0);
        std::ranges::stable_sort(positions, [&](size_t left, size_t right) {
            return keys[left].comesBefore(keys[right], order);
        });
        std::vector<Node> sorted;
        sorted.reserve(keys.size());
        for (const size_t position : positions)
            sorted.push_back(std::move(node.children[position]));
        node.children = std::move(sorted);
    }
    int row = 0;
    for (Node &child : node.children) {
        child.parent = &node;
        child.row = row++;
        arrangeBelow(child, keyFor, order);
    }
}

RowSorter::Key RowSorter::keyOf(const Node &node, Column column, const TextOf &textOf)
{
#ifdef Q_OS_WIN
    const auto textKey = [this](const QString &text) { return TextKey{&m_collator, text}; };
#else
    const auto textKey = std::bind_front(&RowSorter::collated, this);
#endif
    if (node.kind == Node::Kind::Source)
        return {.band = Key::Source};
    if (const Group *group = node.group.get()) {
        if (group->role == Group::Role::Remainder)
            return {.band = Key::Absent};
        if (column == Column::Name || column == Column::Holder)
            return {.text = textKey(group->title)};
        const Health worst = group->health.value_or(group->counts.worst());
        return {.number = (qint64(worst) << 32) - group->counts.of(worst),
                .name = textKey(group->title)};
    }

    Key key{.name = textKey(node.entry->sandbox->name)};
    if (column == Column::Status) {
        // Among the healthy, those with a problem come first.
        const Finding *finding = headlineFinding(*node.entry, node.part);
        key.number = 2 * qint64(node.health().value_or(Health::Unknown))
                     + (finding && finding->isProblem() ? 0 : 1);
    } else if (isTimeColumn(column)) {
        const QDateTime time = cellTime(node, column);
        key.band = time.isValid() ? Key::Present : Key::Absent;
        // Ascending means the shortest span first, which for a past time is the latest.
        if (time.isValid())
            key.number = time.toMSecsSinceEpoch() * (column == Column::Expires ? 1 : -1);
    } else {
        const QString text = textOf(node);
        key.band = text.isEmpty() ? Key::Absent : Key::Present;
        key.text = textKey(text);
    }
    return key;
}

QCollatorSortKey RowSorter::collated(const QString &text)
{
    auto known = m_collated.constFind(text);
    if (known == m_collated.cend())
        known = m_collated.insert(text, m_collator.sortKey(text));
    return *known;
}

} // namespace sandscope
