#pragma once

#include "models/items/cells.h"

#include <QCollator>

namespace sandscope {

/// Puts the rows of a tree in order: texts as the user's language does, and numbers in them by
/// value. Sources, and the parts under a sandbox, keep their order. Rows with nothing in the column
/// come last in both directions.
class RowSorter
{
public:
    using TextOf = std::function<QString(const Node &)>;

    RowSorter();

    /// Sorts every level below `root`, and sets each row's number and parent. `textOf` gives the
    /// text of a row in `column`.
    void arrange(Node &root, Column column, Qt::SortOrder order, const TextOf &textOf);

private:
    struct Key;

    void arrangeBelow(Node &node, const std::function<Key(const Node &)> &keyFor,
                      Qt::SortOrder order);
    Key keyOf(const Node &node, Column column, const TextOf &textOf);
    QCollatorSortKey collated(const QString &text);

    QCollator m_collator;
    /// Every keystroke in the filter sorts again, and collating costs more than all the rest.
    QHash<QString, QCollatorSortKey> m_collated;
    qsizetype m_mostRows = 0;
    qsizetype m_rows = 0;
};

} // namespace sandscope
