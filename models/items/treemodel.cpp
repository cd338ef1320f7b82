#include "models/items/treemodel.h"

#include "models/core/text.h"
#include "models/items/sorting.h"

#include <algorithm>

namespace sandscope {
namespace {

bool looksDifferent(const Node &left, const Node &right)
{
    if (left.kind == Node::Kind::Source)
        return left.snapshot != right.snapshot;
    if (left.group)
        return *left.group != *right.group;
    return left.entry != right.entry || left.matched != right.matched
           || left.isStale() != right.isStale();
}

int alignmentOf(Column column)
{
    return ((isTimeColumn(column) ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

void collect(const Node &node, Node::Kind kind, QList<Subject> &subjects)
{
    if (node.kind == kind || node.kind == Node::Kind::Part) {
        subjects.append(node.subject());
        return;
    }
    for (const Node &child : node.children)
        collect(child, kind, subjects);
}

} // namespace

TreeModel::TreeModel(QList<Column> columns, Node::Kind subjectKind, QObject *parent)
    : QAbstractItemModel(parent)
    , m_columns(std::move(columns))
    , m_subjectKind(subjectKind)
{}

void TreeModel::setContent(const Fleet &fleet, const Filter &filter, const QDateTime &now)
{
    m_fleet = fleet;
    m_now = now;
    m_filter = filter;
    rebuild();
}

void TreeModel::setWatched(const QSet<QString> &entryKeys)
{
    const QSet<QString> old = std::exchange(m_watched, entryKeys);
    for (const QString &key : (old | entryKeys) - (old & entryKeys)) {
        if (const QModelIndex index = indexOf(RowId{key}); index.isValid())
            emit dataChanged(index, index);
    }
}

bool TreeModel::isWatched(const Node &node) const
{
    return node.kind == Node::Kind::Sandbox && m_watched.contains(node.entry->key);
}

void TreeModel::sort(int column, Qt::SortOrder order)
{
    if (column < 0 || column >= m_columns.size())
        return;
    m_sortColumn = m_columns.at(column);
    m_sortOrder = order;
    rebuild();
}

void TreeModel::rebuild()
{
    auto next = std::make_unique<Node>();
    populate(*next);
    arrange(*next, m_sortColumn, m_sortOrder);
    if (haveSameRows(*m_root, *next))
        adoptData(*m_root, *next);
    else
        adoptLayout(std::move(next));
}

bool TreeModel::haveSameRows(const Node &left, const Node &right) const
{
    if (right.pendingParts > 0 && left.entry == right.entry)
        return true;
    const auto isSame = [this](const Node &a, const Node &b) {
        const bool sameRow =
            (a.entry && a.entry == b.entry && a.part == b.part) || a.id() == b.id();
        return sameRow && a.opening == b.opening && haveSameRows(a, b);
    };
    return std::ranges::equal(childrenOf(left), childrenOf(right), isSame);
}

void TreeModel::adoptData(Node &current, Node &next)
{
    const Node *first = nullptr;
    const Node *last = nullptr;
    for (Node &child : current.children) {
        Node &newer = childrenOf(next).at(size_t(child.row));
        if (looksDifferent(child, newer)) {
            first = first ? first : &child;
            last = &child;
        }
        child.snapshot = newer.snapshot;
        child.entry = newer.entry;
        child.part = newer.part;
        child.group = std::move(newer.group);
        child.matched = newer.matched;
        adoptData(child, newer);
    }
    if (first)
        emit dataChanged(indexOf(*first), indexOf(*last, columnCount() - 1));
}

void TreeModel::adoptLayout(std::unique_ptr<Node> next)
{
    emit aboutToRearrange();
    emit layoutAboutToBeChanged();
    // The old rows outlive the change, since the old indexes point into them.
    const std::unique_ptr<Node> old = std::exchange(m_root, std::move(next));
    m_rows.clear();
    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    after.reserve(before.size());
    for (const QModelIndex &index : before)
        after.append(indexOf(node(index).id(), index.column()));
    changePersistentIndexList(before, after);
    emit layoutChanged();
    emit rearranged();
}

void TreeModel::indexRows(const Node &node) const
{
    for (const Node &child : node.children) {
        m_rows.insert(child.id(), &child);
        if (child.kind != Node::Kind::Sandbox)
            indexRows(child);
    }
}

const Node &TreeModel::node(const QModelIndex &index) const
{
    return index.isValid() ? *static_cast<const Node *>(index.constInternalPointer()) : *m_root;
}

std::vector<Node> &TreeModel::childrenOf(const Node &node) const
{
    if (std::exchange(node.pendingParts, 0) > 0) {
        const QList<Part> &parts = node.entry->sandbox->parts;
        node.children.reserve(size_t(parts.size()));
        for (const Part &part : parts) {
            Node &child = node.children.emplace_back(Node::ofPart(node.snapshot, node.entry, part));
            child.matched =
                node.opening == Node::Opening::AtMatch && m_filter.pointsAt(*node.entry, part);
            child.row = int(node.children.size()) - 1;
            child.parent = &node;
        }
    }
    return node.children;
}

QModelIndex TreeModel::indexOf(const Node &node, int column) const
{
    return node.parent ? createIndex(node.row, column, &node) : QModelIndex();
}

QModelIndex TreeModel::indexOf(const RowId &id, int column) const
{
    if (id.isNull())
        return {};
    if (m_rows.isEmpty()) {
        qsizetype sandboxes = 0;
        for (const SnapshotPtr &snapshot : m_fleet)
            sandboxes += snapshot->entries.size();
        m_rows.reserve(sandboxes);
        indexRows(*m_root);
    }
    if (const Node *found = m_rows.value(id))
        return indexOf(*found, column);
    if (const Node *sandbox = id.part.isEmpty() ? nullptr : m_rows.value({id.owner})) {
        for (const Node &child : childrenOf(*sandbox)) {
            if (child.part->key == id.part)
                return indexOf(child, column);
        }
    }
    return {};
}

QList<Subject> TreeModel::subjects(const Node &top) const
{
    QList<Subject> found;
    collect(top, m_subjectKind, found);
    return found;
}

bool TreeModel::hasValues(Column column) const
{
    const auto any = [this](bool Outline::*flag) {
        return std::ranges::any_of(
            m_fleet, [flag](const SnapshotPtr &snapshot) { return snapshot->outline.*flag; });
    };
    switch (column) {
    case Column::Expires:
        return any(&Outline::hasExpiry);
    case Column::Age:
        return any(&Outline::hasCreated);
    case Column::Where:
        return any(&Outline::hasCluster) || any(&Outline::hasBenchmark);
    case Column::Tags:
        return any(&Outline::hasTags);
    default:
        return true;
    }
}

QModelIndex TreeModel::index(int row, int column, const QModelIndex &parent) const
{
    if (row < 0 || row >= rowCount(parent) || column < 0 || column >= m_columns.size())
        return {};
    return createIndex(row, column, &childrenOf(node(parent))[size_t(row)]);
}

QModelIndex TreeModel::parent(const QModelIndex &child) const
{
    return child.isValid() ? indexOf(*node(child).parent) : QModelIndex();
}

int TreeModel::rowCount(const QModelIndex &parent) const
{
    return parent.column() > 0 ? 0 : node(parent).childCount();
}

int TreeModel::columnCount(const QModelIndex & /*parent*/) const
{
    return int(m_columns.size());
}

bool TreeModel::hasChildren(const QModelIndex &parent) const
{
    return rowCount(parent) > 0;
}

Qt::ItemFlags TreeModel::flags(const QModelIndex &index) const
{
    if (!index.isValid())
        return {};
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    return flags.setFlag(Qt::ItemNeverHasChildren, node(index).kind == Node::Kind::Part);
}

QVariant TreeModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Node &row = node(index);
    const Column column = m_columns.at(index.column());
    switch (role) {
    case Qt::DisplayRole:
        return cellText(row, column, m_now);
    case Qt::ToolTipRole:
        return cellToolTip(row, column, m_now);
    case Qt::AccessibleTextRole: {
        QStringList words{cellText(row, column, m_now)};
        if (column == Column::Status && row.entry && row.isStale())
            words << tr("stale");
        if (index.column() == 0 && isWatched(row))
            words << tr("watched");
        return joined(words, ", ");
    }
    case Qt::TextAlignmentRole:
        return alignmentOf(column);
    default:
        return {};
    }
}

QVariant TreeModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= m_columns.size())
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(m_columns.at(section));
    return role == Qt::DisplayRole ? columnTitle(m_columns.at(section)) : QVariant();
}

} // namespace sandscope
