#pragma once

#include "models/domain/filter.h"
#include "models/items/cells.h"

#include <QAbstractItemModel>
#include <QSet>

namespace sandscope {

/// A tree over the fleet that sorts and filters itself, and merges each new state by identity.
///
/// A subclass only says which rows there are. Where they are the same rows in the same order, the
/// merge is a dataChanged(). Anything else is one layout change that carries the persistent indexes
/// along: row-by-row signals and proxy models both take quadratic time in QTreeView.
class TreeModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    void setContent(const Fleet &fleet, const Filter &filter, const QDateTime &now);
    /// Moves the time that relative times are told against. It signals nothing, so that a view
    /// can repaint just what is visible.
    void setNow(const QDateTime &now) { m_now = now; }
    /// Marks the rows of the sandboxes with these keys.
    void setWatched(const QSet<QString> &entryKeys);
    bool isWatched(const Node &node) const;

    const Fleet &fleet() const { return m_fleet; }
    const Filter &filter() const { return m_filter; }
    const QList<Column> &columns() const { return m_columns; }

    /// The root for an invalid index. Valid until the next merge.
    const Node &node(const QModelIndex &index) const;
    /// Most sandboxes are never opened, so the rows of their parts are made only here.
    std::vector<Node> &childrenOf(const Node &node) const;
    QModelIndex indexOf(const Node &node, int column = 0) const;
    /// Invalid when there is no such row.
    QModelIndex indexOf(const RowId &id, int column = 0) const;

    /// The rows that this tree is about, at or below `top` and in the order shown.
    QList<Subject> subjects(const Node &top) const;
    /// The rows that this tree has for one snapshot, by health and before filtering.
    virtual HealthCounts counts(const Snapshot &snapshot) const = 0;
    /// False for a column that would be empty in every row.
    bool hasValues(Column column) const;

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    bool hasChildren(const QModelIndex &parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation,
                        int role = Qt::DisplayRole) const override;
    void sort(int column, Qt::SortOrder order = Qt::AscendingOrder) override;

signals:
    /// These two stand outside a layout change, where a view can note and restore its place.
    void aboutToRearrange();
    void rearranged();

protected:
    TreeModel(QList<Column> columns, Node::Kind subjectKind, QObject *parent);

    /// Adds the rows that pass the filter to `root`, in any order.
    virtual void populate(Node &root) const = 0;
    void rebuild();
    const QDateTime &now() const { return m_now; }

private:
    bool haveSameRows(const Node &left, const Node &right) const;
    void adoptData(Node &current, Node &next);
    void adoptLayout(std::unique_ptr<Node> next);
    void indexRows(const Node &node) const;

    QList<Column> m_columns;
    Node::Kind m_subjectKind;
    Fleet m_fleet;
    Filter m_filter;
    QDateTime m_now;
    QSet<QString> m_watched;
    Column m_sortColumn = Column::Status;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    std::unique_ptr<Node> m_root = std::make_unique<Node>();
    /// Built when first needed. Parts under their sandbox are found through it instead.
    mutable QHash<RowId, const Node *> m_rows;
};

} // namespace sandscope
