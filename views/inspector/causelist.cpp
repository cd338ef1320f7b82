#include "views/inspector/causelist.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "views/common/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace sandscope {
namespace {

enum Role { MarkRole = Qt::UserRole, CountRole, TitleRole, DetailRole, ShareRole };

int rowHeight(const QFontMetrics &metrics)
{
    return metrics.height() * 7 / 2;
}

class CauseDelegate final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {1, rowHeight(option.fontMetrics)};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        painter->save();
        paintBackground(*painter, option);
        const int line = option.fontMetrics.height();
        const int side = markSize(*option.widget);
        const auto mark = Mark(index.data(MarkRole).toInt());
        QRect rest(option.rect.left() + 8, option.rect.top() + line * 2 / 3,
                   option.rect.width() - 16, line);
        painter->drawPixmap(rest.left(), rest.top() + (line - side) / 2,
                            markPixmap(mark, *option.widget));

        QFont bold = option.font;
        bold.setBold(true);
        const QFontMetrics boldMetrics(bold);
        const int countWidth = side + boldMetrics.horizontalAdvance("0000");
        painter->setFont(bold);
        painter->setPen(option.palette.color(QPalette::Text));
        painter->drawText(QRect(rest.topLeft(), QSize(countWidth, line)), Qt::AlignRight,
                          index.data(CountRole).toString());
        rest.setLeft(rest.left() + countWidth + line);

        const int barWidth = std::min(6 * line, rest.width() / 6);
        painter->drawText(rest,
                          boldMetrics.elidedText(index.data(TitleRole).toString(), Qt::ElideRight,
                                                 rest.width() - barWidth - line));
        painter->setFont(option.font);
        painter->setPen(mutedColour(option.palette));
        painter->drawText(rest.translated(0, line * 5 / 4), Qt::TextSingleLine,
                          option.fontMetrics.elidedText(index.data(DetailRole).toString(),
                                                        Qt::ElideRight, rest.width()));
        paintBar(*painter, QRectF(rest.right() - barWidth, rest.center().y() - 2, barWidth, 6),
                 index.data(ShareRole).toReal(), mark, option.palette);
        painter->restore();
    }

private:
    static void paintBackground(QPainter &painter, const QStyleOptionViewItem &option)
    {
        const bool focused = option.state.testFlag(QStyle::State_HasFocus);
        if (focused || option.state.testFlag(QStyle::State_MouseOver)) {
            painter.fillRect(option.rect,
                             blend(option.palette.color(QPalette::Base),
                                   accentColour(option.palette), focused ? 0.16F : 0.06F));
        }
        painter.fillRect(option.rect.left() + 8, option.rect.top(), option.rect.width() - 16, 1,
                         ruleColour(option.palette));
    }

    static void paintBar(QPainter &painter, QRectF bar, qreal share, Mark mark,
                         const QPalette &palette)
    {
        const qreal radius = bar.height() / 2;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(blend(palette.color(QPalette::Base), palette.color(QPalette::Text), 0.1F));
        painter.drawRoundedRect(bar, radius, radius);
        bar.setWidth(std::max(bar.width() * share, bar.height()));
        painter.setBrush(markColour(mark, palette));
        painter.drawRoundedRect(bar, radius, radius);
    }
};

} // namespace

CauseList::CauseList()
{
    setAccessibleName(tr("Ranked causes"));
    setItemDelegate(new CauseDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::PointingHandCursor);
    // Queued, because whoever listens is about to change the rows.
    connect(
        this, &QListWidget::clicked, this,
        [this](const QModelIndex &index) { emit picked(m_rows.value(index.row())); },
        Qt::QueuedConnection);
}

void CauseList::setRows(const QList<CauseRow> &rows)
{
    if (rows == m_rows)
        return;
    const QString current = m_rows.value(currentRow()).filter;
    m_rows = rows;
    while (count() > rows.size())
        delete takeItem(count() - 1);
    while (count() < rows.size())
        addItem(QString());
    const qsizetype largest =
        rows.isEmpty() ? 1 : std::ranges::max(rows, {}, &CauseRow::count).count;
    for (int i = 0; i < count(); ++i) {
        const CauseRow &row = rows.at(i);
        QListWidgetItem &cell = *item(i);
        cell.setText(tr("%1: %2. %3").arg(sandboxCount(row.count), row.title, row.detail));
        cell.setToolTip(plainToolTip(row.title + u'\n' + clipped(row.detail, 600)));
        cell.setData(MarkRole, int(row.mark));
        cell.setData(CountRole, row.count);
        cell.setData(TitleRole, oneLine(row.title));
        cell.setData(DetailRole, oneLine(clipped(row.detail, 600)));
        cell.setData(ShareRole, qreal(row.count) / qreal(largest));
        if (row.filter == current && currentRow() != i)
            setCurrentRow(i);
    }
    updateGeometry();
}

QSize CauseList::sizeHint() const
{
    return {1, count() * rowHeight(fontMetrics())};
}

void CauseList::keyPressEvent(QKeyEvent *event)
{
    if (currentRow() >= 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        emit picked(m_rows.value(currentRow()));
    else
        QListWidget::keyPressEvent(event);
}

} // namespace sandscope
