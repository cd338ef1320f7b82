#pragma once

#include "models/domain/filter.h"
#include "models/items/distincttexts.h"
#include "models/items/sorting.h"

#include <QAbstractItemModel>

namespace sandscope {

/// The rows that a tree shows, in figures.
struct RowCounts
{
    int total = 0;
    /// A failure is still worth knowing of when it is stale, but nothing stale counts as healthy.
    HealthCounts health;
    int unproven = 0; ///< Among the healthy rows.
    int expiring = 0;
    int forgotten = 0;
    int stale = 0;
};

/// A tree over the fleet that sorts and filters itself, and merges each new state by identity.
///
/// A subclass only says which rows there are. Where they are the same rows in the same order, the
/// merge is a dataChanged(). Anything else is one layout change that carries the persistent indexes
/// along: row-by-row signals and proxy models both take quadratic time in QTreeView.
class TreeModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    void setContent(const Fleet &fleet, const Filter &filter, const QDateTime &now,
                    const FleetContext &context = {});
    /// Moves the time that relative times are told against. It signals nothing, so that a view
    /// can repaint just what is visible.
    void setNow(const QDateTime &now) { m_now = now; }
    /// Puts a column for each of these labels after the others.
    void setLabelColumns(const QStringList &keys);
    const QStringList &labelColumns() const { return m_labels; }
    /// Empty for a column that does not show a label.
    QString labelAt(int section) const;
    int sortSection() const { return m_sortSection; }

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
    /// Of those rows, all that pass the filter.
    RowCounts counts() const;
    /// Whether the tree would have any rows for `fleet`, were there no filter.
    virtual bool appliesTo(const Fleet &fleet, const FleetContext &context) const = 0;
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
    const FleetContext &context() const { return m_context; }

private:
    bool haveSameRows(const Node &left, const Node &right) const;
    void adoptData(Node &current, Node &next);
    void adoptLayout(std::unique_ptr<Node> next);
    void indexRows(const Node &node) const;
    CellContext cellContext(int section) const;
    const DistinctTexts &distinctTexts(int section) const;
    QString accessibleText(const QModelIndex &index) const;

    QList<Column> m_columns;
    Node::Kind m_subjectKind;
    Fleet m_fleet;
    Filter m_filter;
    QDateTime m_now;
    FleetContext m_context;
    QStringList m_labels;
    RowSorter m_sorter;
    int m_sortSection;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    std::unique_ptr<Node> m_root = std::make_unique<Node>();
    /// Built when first needed. Parts under their sandbox are found through it instead.
    mutable QHash<RowId, const Node *> m_rows;
    /// By section, and built when a view first has to cut a text.
    mutable QHash<int, DistinctTexts> m_distinctTexts;
};

} // namespace sandscope
