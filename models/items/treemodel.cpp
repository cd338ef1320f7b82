#include "models/items/treemodel.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/domain/assessment.h"

#include <algorithm>

namespace sandscope {
namespace {

int alignmentOf(Column column)
{
    const bool isNumber = isTimeColumn(column) || column == Column::PullRequest;
    return ((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

/// Calls `visit` for the topmost rows that are of `kind` or are parts.
void forEachRow(const Node &node, Node::Kind kind, const std::function<void(const Node &)> &visit)
{
    if (node.kind == kind || node.kind == Node::Kind::Part) {
        visit(node);
        return;
    }
    for (const Node &child : node.children)
        forEachRow(child, kind, visit);
}

bool isAmong(const Node &node, const QSet<QString> &entryKeys)
{
    return node.kind == Node::Kind::Sandbox && entryKeys.contains(node.entry->key);
}

} // namespace

TreeModel::TreeModel(QList<Column> columns, Node::Kind subjectKind, QObject *parent)
    : QAbstractItemModel(parent)
    , m_columns(std::move(columns))
    , m_subjectKind(subjectKind)
    , m_sortSection(int(m_columns.indexOf(Column::Status)))
{}

void TreeModel::setContent(const Fleet &fleet, const Filter &filter, const QDateTime &now,
                           const FleetContext &context)
{
    m_fleet = fleet;
    m_now = now;
    m_context = context;
    m_filter = filter;
    m_filter.setContext(context);
    rebuild();
}

void TreeModel::setLabelColumns(const QStringList &keys)
{
    emit aboutToRearrange();
    beginResetModel();
    const QString sortedBy = labelAt(m_sortSection);
    m_columns.removeAll(Column::Label);
    if (!sortedBy.isEmpty()) {
        m_sortSection = int(keys.contains(sortedBy) ? m_columns.size() + keys.indexOf(sortedBy)
                                                    : m_columns.indexOf(Column::Status));
    }
    m_columns.append(QList<Column>(keys.size(), Column::Label));
    m_labels = keys;
    endResetModel();
    emit rearranged();
    rebuild();
}

QString TreeModel::labelAt(int section) const
{
    return m_labels.value(section - (m_columns.size() - m_labels.size()));
}

void TreeModel::sort(int column, Qt::SortOrder order)
{
    if (column < 0 || column >= m_columns.size())
        return;
    m_sortSection = column;
    m_sortOrder = order;
    rebuild();
}

void TreeModel::rebuild()
{
    auto next = std::make_unique<Node>();
    populate(*next);
    const Column column = m_columns.at(m_sortSection);
    const CellContext context = cellContext(m_sortSection);
    m_sorter.arrange(*next, column, m_sortOrder,
                     [&](const Node &node) { return cellText(node, column, context); });
    m_distinctTexts.clear();
    if (haveSameRows(*m_root, *next))
        adoptData(*m_root, *next);
    else
        adoptLayout(std::move(next));
}

bool TreeModel::haveSameRows(const Node &left, const Node &right) const
{
    if (right.pendingParts > 0 && left.entry == right.entry && left.opening == right.opening)
        return true;
    const auto isSame = [this](const Node &a, const Node &b) {
        const bool sameRow =
            (a.entry && a.entry == b.entry && a.part == b.part) || a.id() == b.id();
        return sameRow && a.opening == b.opening && haveSameRows(a, b);
    };
    return std::ranges::equal(childrenOf(left), childrenOf(right), isSame);
}

// Any cell may have changed, since the time and the context move on while the entries stay.
void TreeModel::adoptData(Node &current, Node &next)
{
    for (Node &child : current.children) {
        Node &newer = childrenOf(next).at(size_t(child.row));
        child.snapshot = newer.snapshot;
        child.entry = newer.entry;
        child.part = newer.part;
        child.group = std::move(newer.group);
        child.matched = newer.matched;
        child.repeated = newer.repeated;
        adoptData(child, newer);
    }
    if (!current.children.empty()) {
        emit dataChanged(indexOf(current.children.front()),
                         indexOf(current.children.back(), columnCount() - 1));
    }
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
    forEachRow(top, m_subjectKind, [&](const Node &row) {
        if (!row.repeated || top.parent)
            found.append(row.subject());
    });
    return found;
}

RowCounts TreeModel::counts() const
{
    RowCounts counts;
    forEachRow(*m_root, m_subjectKind, [&](const Node &row) {
        if (row.repeated)
            return;
        const Health health = row.health().value_or(Health::Unknown);
        ++counts.total;
        counts.stale += int(row.isStale());
        if (health != Health::Ok || !row.isStale())
            counts.health.add(health);
        counts.unproven += int(row.isUnproven());
        if (row.part)
            return;
        const auto isForgotten = [](const Finding &finding) {
            return finding.id() == u"forgotten";
        };
        counts.forgotten += int(std::ranges::any_of(row.entry->findings, isForgotten));
        counts.expiring +=
            int(row.entry->source->kind != Source::Kind::File
                && isExpiring(*row.entry->sandbox, row.snapshot->serviceTime(m_now)));
    });
    return counts;
}

bool TreeModel::hasValues(Column column) const
{
    if (column == Column::Label || column == Column::Tools || column == Column::Problem)
        return true;
    const CellContext context = cellContext(0);
    const Node root;
    const auto isFilled = [&](Node row) {
        row.parent = &root;
        return isTimeColumn(column) ? cellTime(row, column).isValid()
                                    : !cellText(row, column, context).isEmpty();
    };
    for (const SnapshotPtr &snapshot : m_fleet) {
        for (const EntryPtr &entry : snapshot->entries) {
            const auto inPart = [&](const Part &part) {
                return isFilled(Node::ofPart(snapshot, entry, part));
            };
            if (m_subjectKind == Node::Kind::Part
                    ? std::ranges::any_of(entry->sandbox->parts, inPart)
                    : isFilled(Node::ofSandbox(snapshot, entry)))
                return true;
        }
    }
    return false;
}

CellContext TreeModel::cellContext(int section) const
{
    return {m_context, m_now, labelAt(section)};
}

const DistinctTexts &TreeModel::distinctTexts(int section) const
{
    if (!m_distinctTexts.contains(section)) {
        const CellContext context = cellContext(section);
        QStringList texts;
        const std::function<void(const Node &)> collect = [&](const Node &parent) {
            for (const Node &row : parent.children) {
                texts << cellText(row, m_columns.at(section), context);
                collect(row);
            }
        };
        collect(*m_root);
        m_distinctTexts.insert(section, DistinctTexts(texts));
    }
    return m_distinctTexts[section];
}

QString TreeModel::accessibleText(const QModelIndex &index) const
{
    const Node &row = node(index);
    QStringList words{index.data().toString()};
    if (m_columns.at(index.column()) == Column::Status && row.entry) {
        if (row.isStale())
            words << tr("stale");
        else if (row.isUnproven())
            words << tr("unproven");
    }
    if (index.data(WatchedRole).toBool())
        words << tr("watched");
    if (index.data(ExplainedRole).toBool())
        words << tr("explained");
    return joined(words, ", ");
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
        return cellText(row, column, cellContext(index.column()));
    case Qt::ToolTipRole:
        return cellToolTip(row, column, cellContext(index.column()));
    case Qt::AccessibleTextRole:
        return accessibleText(index);
    case Qt::TextAlignmentRole:
        return alignmentOf(column);
    case HealthRole: {
        const std::optional<Health> health = row.health();
        return column == Column::Status && health ? QVariant(int(*health)) : QVariant();
    }
    case StaleRole:
        return row.isStale();
    case UnprovenRole:
        return row.isUnproven();
    case WatchedRole:
        return index.column() == 0 && isAmong(row, m_context.watched);
    case ExplainedRole:
        return index.column() == 0 && isAmong(row, m_context.explained);
    case EmphasisRole:
        return int(cellEmphasis(row, column));
    case DistinctRole:
        if (!isNameColumn(column))
            return {};
        return QVariant::fromValue(
            distinctTexts(index.column()).positionsIn(index.data().toString()));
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
    if (role != Qt::DisplayRole)
        return {};
    const Column column = m_columns.at(section);
    return column == Column::Label ? oneLine(labelAt(section)) : columnTitle(column);
}

} // namespace sandscope
