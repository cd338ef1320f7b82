#include "views/fleet/rowdelegate.h"

#include "models/items/treemodel.h"
#include "views/common/icons.h"
#include "views/common/theme.h"

#include <QPainter>
#include <QWidget>

namespace sandscope {
namespace {

constexpr int Padding = 5;

std::optional<Mark> statusMark(const Node &node)
{
    const std::optional<Health> health = node.health();
    if (!health)
        return std::nullopt;
    return node.isStale() ? Mark::Stale : markOf(*health);
}

bool isQuiet(const Node &node, Column column)
{
    if (node.entry && node.isStale())
        return true;
    if (column == Column::Problem) {
        const Finding *finding = cellFinding(node);
        return !finding || !finding->isProblem();
    }
    return column != Column::Name && column != Column::Holder && column != Column::Status
           && column != Column::Sandbox;
}

} // namespace

RowDelegate::RowDelegate(const TreeModel &model, QObject *parent)
    : QStyledItemDelegate(parent)
    , m_model(model)
{}

QSize RowDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const int text = option.fontMetrics.horizontalAdvance(index.data().toString());
    return {text + 3 * Padding + markSize(*option.widget), option.fontMetrics.height() + 7};
}

// The style draws the cell and we draw its text: the style's own text layout is most of the cost
// of a repaint, and a cell here is always one line.
void RowDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                        const QModelIndex &index) const
{
    const Node &node = m_model.node(index);
    const Column column = m_model.columns().at(index.column());
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver))
        option.widget->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter,
                                              option.widget);
    QString text = index.data().toString();
    if (text.isEmpty())
        return;

    const auto group =
        option.state.testFlag(QStyle::State_Active) ? QPalette::Active : QPalette::Inactive;
    QColor colour =
        option.palette.color(group, selected ? QPalette::HighlightedText : QPalette::Text);
    QRect area = option.rect.adjusted(Padding, 0, -Padding, 0);
    const int side = markSize(*option.widget);
    const auto drawMark = [&](Mark mark, int left) {
        painter->drawPixmap(
            left, area.top() + (area.height() - side) / 2,
            markPixmap(mark, selected ? colour : markColour(mark, option.palette), *option.widget));
    };
    if (index.column() == 0 && m_model.isWatched(node)) {
        drawMark(Mark::Watched, area.right() - side);
        area.setRight(area.right() - side - Padding);
    }
    if (const std::optional<Mark> mark =
            column == Column::Status ? statusMark(node) : std::nullopt) {
        drawMark(*mark, area.left());
        area.setLeft(area.left() + side + Padding);
        if (node.entry && node.isStale())
            text = tr("Was %1").arg(text.left(1).toLower() + text.mid(1));
    }
    if (!selected && isQuiet(node, column))
        colour = mutedColour(option.palette);

    QFont font = option.font;
    if (index.column() == 0 && (!node.entry || node.matched))
        font.setBold(true);
    const bool isName = node.entry && (index.column() == 0 || column == Column::Sandbox);
    painter->setFont(font);
    painter->setPen(colour);
    const QStaticText &line =
        m_lines.line(*painter, text, area.width(), isName ? Qt::ElideMiddle : Qt::ElideRight);
    const auto alignment = Qt::Alignment::fromInt(index.data(Qt::TextAlignmentRole).toInt());
    const QRect place =
        QStyle::alignedRect(option.direction, alignment, line.size().toSize(), area);
    // A stack of accents would reach into the next row.
    painter->save();
    painter->setClipRect(option.rect, Qt::IntersectClip);
    painter->drawStaticText(place.topLeft(), line);
    painter->restore();
}

} // namespace sandscope
