#include "views/fleet/fleettree.h"

#include "views/common/labels.h"
#include "views/common/mnemonic.h"
#include "views/fleet/rowdelegate.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLoggingCategory>
#include <QMenu>
#include <QScopedValueRollback>

namespace sandscope {
namespace {

Q_LOGGING_CATEGORY(viewLog, "sandscope.view", QtWarningMsg)

/// In digits of the font. For the Problem column, which stretches, it is the least.
int usualWidth(Column column)
{
    switch (column) {
    case Column::Name:
    case Column::Holder:
    case Column::Description:
        return 27;
    case Column::Problem:
    case Column::Target:
        return 24;
    case Column::Sandbox:
        return 19;
    case Column::Status:
    case Column::RoutingKey:
        return 16;
    case Column::Age:
    case Column::Expires:
        return 9;
    default:
        return 13;
    }
}

bool isShownAtFirst(Column column, const TreeModel &model)
{
    if (column == Column::Updated)
        return !model.columns().contains(Column::Age);
    return column != Column::Connection && column != Column::RoutingKey
           && column != Column::Description;
}

} // namespace

FleetTree::FleetTree(TreeModel *model, const QString &accessibleName)
    : m_model(model)
{
    model->setParent(this);
    setAccessibleName(accessibleName);
    setModel(model);
    m_place = new PlaceKeeper(*this, *model);
    setItemDelegate(new RowDelegate(*model, this));
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setSelectionMode(ExtendedSelection);
    setVerticalScrollMode(ScrollPerItem);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setIndentation(fontMetrics().height());

    const QList<Column> &columns = model->columns();
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(int(columns.indexOf(Column::Problem)), QHeaderView::Stretch);
    header()->setSortIndicator(int(columns.indexOf(Column::Status)), Qt::AscendingOrder);
    header()->setSortIndicatorShown(true);
    header()->setSectionsClickable(true);
    header()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header(), &QHeaderView::sortIndicatorChanged, this,
            [this](int section, Qt::SortOrder order) {
                scrollToTop();
                m_model->sort(section, order);
            });
    connect(header(), &QHeaderView::sectionResized, this, [this](int section, int, int width) {
        if (!m_fitting && width > 0 && m_model->columns().at(section) != Column::Problem)
            m_chosenWidths.insert(QString::number(section), width);
    });
    connect(header(), &QWidget::customContextMenuRequested, this, [this](const QPoint &position) {
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillColumnsMenu(*menu);
        menu->popup(header()->mapToGlobal(position));
    });
    // QTreeView forgets the expansion of rows that are gone only once it has heard of a removal.
    connect(model, &TreeModel::layoutChanged, this, [this] { rowsRemoved({}, 0, 0); });
}

bool FleetTree::selectRow(const RowId &id)
{
    const QModelIndex index = m_model->indexOf(id);
    if (!index.isValid())
        return false;
    for (QModelIndex above = index.parent(); above.isValid(); above = above.parent())
        expand(above);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect
                                                 | QItemSelectionModel::Rows);
    scrollTo(index);
    return true;
}

void FleetTree::setPlaceholder(const QString &title, const QString &hint)
{
    m_placeholderTitle = title;
    m_placeholderHint = hint;
    setAccessibleDescription(title);
    viewport()->update();
}

int FleetTree::widthOf(qsizetype section) const
{
    // "Never connected" is longer than any status of a sandbox.
    const bool ofTunnels = m_model->columns().contains(Column::LastConnected);
    const int extra = ofTunnels && m_model->columns().at(section) == Column::Status ? 3 : 0;
    const int usual = (usualWidth(m_model->columns().at(section)) + extra)
                      * fontMetrics().horizontalAdvance(u'0');
    return m_chosenWidths.value(QString::number(section), usual).toInt();
}

void FleetTree::fitColumns()
{
    const QList<Column> &columns = m_model->columns();
    const auto choice = [this](qsizetype section) {
        return m_chosenColumns.value(QString::number(section));
    };
    QList<bool> shown;
    int spare = viewport()->width();
    for (qsizetype section = 0; section < columns.size(); ++section) {
        const Column column = columns.at(section);
        shown << (choice(section).isValid()
                      ? choice(section).toBool()
                      : isShownAtFirst(column, *m_model) && m_model->hasValues(column));
        spare -= shown.last() ? widthOf(section) : 0;
    }
    for (const Column column : {Column::Tags, Column::Target, Column::Where, Column::Expires,
                                Column::LastConnected, Column::Updated, Column::Age}) {
        const qsizetype section = columns.indexOf(column);
        if (spare < 0 && section >= 0 && shown.at(section) && !choice(section).isValid()
            && section != header()->sortIndicatorSection()) {
            shown[section] = false;
            spare += widthOf(section);
        }
    }

    // The names give or take a share of what is missing or left, and the problems get the rest.
    const int forNames =
        m_chosenWidths.contains("0") ? 0 : std::clamp(spare / 3, -widthOf(0) / 4, widthOf(0) / 2);
    const QScopedValueRollback fitting(m_fitting, true);
    for (int section = 0; section < columns.size(); ++section) {
        setColumnHidden(section, !shown.at(section));
        if (shown.at(section) && columns.at(section) != Column::Problem)
            setColumnWidth(section, widthOf(section) + (section == 0 ? forNames : 0));
    }
}

void FleetTree::fillColumnsMenu(QMenu &menu)
{
    for (int section = 1; section < m_model->columnCount(); ++section) {
        QAction *action =
            menu.addAction(withMnemonic(columnTitle(m_model->columns().at(section)), menu));
        action->setCheckable(true);
        action->setChecked(!isColumnHidden(section));
        connect(action, &QAction::toggled, this, [this, section](bool shown) {
            m_chosenColumns.insert(QString::number(section), shown);
            fitColumns();
        });
    }
}

void FleetTree::fillSortMenu(QMenu &menu)
{
    for (int section = 0; section < m_model->columnCount(); ++section) {
        const bool current = section == header()->sortIndicatorSection();
        const bool reverse = current && header()->sortIndicatorOrder() == Qt::AscendingOrder;
        const QString title = withMnemonic(columnTitle(m_model->columns().at(section)), menu);
        QAction *action = menu.addAction(current ? tr("%1 (reverse)").arg(title) : title);
        action->setCheckable(true);
        action->setChecked(current);
        connect(action, &QAction::triggered, this, [this, section, reverse] {
            header()->setSortIndicator(section, reverse ? Qt::DescendingOrder : Qt::AscendingOrder);
            fitColumns();
        });
    }
}

QVariantMap FleetTree::saveLayout() const
{
    return {{"columns", m_chosenColumns},
            {"widths", m_chosenWidths},
            {"sortColumn", header()->sortIndicatorSection()},
            {"descending", header()->sortIndicatorOrder() == Qt::DescendingOrder}};
}

void FleetTree::restoreLayout(const QVariantMap &layout)
{
    m_chosenColumns = layout.value("columns").toMap();
    m_chosenWidths = layout.value("widths").toMap();
    const int section =
        layout.value("sortColumn", m_model->columns().indexOf(Column::Status)).toInt();
    header()->setSortIndicator(std::clamp(section, 0, m_model->columnCount() - 1),
                               layout.value("descending").toBool() ? Qt::DescendingOrder
                                                                   : Qt::AscendingOrder);
    fitColumns();
}

// Fusion draws the arrow in the window's text colour, which is lost on a selected row.
void FleetTree::drawBranches(QPainter *painter, const QRect &rect, const QModelIndex &index) const
{
    const QScopedValueRollback drawing(m_drawingSelectedArrow, selectionModel()->isSelected(index));
    QTreeView::drawBranches(painter, rect, index);
}

void FleetTree::initViewItemOption(QStyleOptionViewItem *option) const
{
    QTreeView::initViewItemOption(option);
    if (!m_drawingSelectedArrow)
        return;
    if (const QBrush &brush = option->palette.highlightedText();
        m_selectedArrowPalette.windowText() != brush)
        m_selectedArrowPalette.setBrush(QPalette::WindowText, brush);
    option->palette = m_selectedArrowPalette;
}

// Qt selects only when the cursor moves, and the focus puts it on the first row unselected.
void FleetTree::keyPressEvent(QKeyEvent *event)
{
    QTreeView::keyPressEvent(event);
    const bool navigates = event->key() >= Qt::Key_Home && event->key() <= Qt::Key_PageDown
                           && !event->modifiers().testFlag(Qt::ControlModifier);
    if (navigates && currentIndex().isValid() && !selectionModel()->hasSelection())
        selectRow(m_model->node(currentIndex()).id());
}

void FleetTree::paintEvent(QPaintEvent *event)
{
    QTreeView::paintEvent(event);
    if (!m_placeholderTitle.isEmpty())
        paintPlaceholder(*viewport(), m_placeholderTitle, m_placeholderHint);
    else if (m_model->hasChildren() && !std::exchange(m_hasPaintedRows, true))
        qCInfo(viewLog) << "First rows painted";
}

void FleetTree::resizeEvent(QResizeEvent *event)
{
    QTreeView::resizeEvent(event);
    fitColumns();
}

} // namespace sandscope
