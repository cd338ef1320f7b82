#include "views/changes/timelinebar.h"

#include "models/domain/timerange.h"
#include "views/common/icons.h"
#include "views/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace sandscope {

TimelineBar::TimelineBar()
{
    setAccessibleName(tr("Timeline"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void TimelineBar::setStretches(const QList<Stretch> &stretches)
{
    m_stretches = stretches;
    QStringList texts;
    for (const Stretch &stretch : stretches.last(std::min<qsizetype>(stretches.size(), 10)))
        texts << textOf(stretch);
    setAccessibleDescription(texts.join(u". "));
    setHidden(stretches.isEmpty());
    update();
}

QSize TimelineBar::sizeHint() const
{
    return {100, 2 * fontMetrics().height() + 6};
}

QString TimelineBar::textOf(const Stretch &stretch) const
{
    const QDateTime &now = m_stretches.last().to;
    return tr("%1 to %2: %3")
        .arg(recentTime(stretch.from, now), recentTime(stretch.to, now),
             stretch.health ? healthTitle(*stretch.health) : tr("Not seen"));
}

QRectF TimelineBar::placeOf(const Stretch &stretch) const
{
    const QDateTime &start = m_stretches.first().from;
    const double scale =
        width() / double(std::max<qint64>(start.msecsTo(m_stretches.last().to), 1));
    return {double(start.msecsTo(stretch.from)) * scale, 0,
            std::max(double(stretch.from.msecsTo(stretch.to)) * scale, 2.0),
            fontMetrics().height() + 3.0};
}

bool TimelineBar::event(QEvent *event)
{
    if (const auto *help = dynamic_cast<QHelpEvent *>(event)) {
        for (const Stretch &stretch : std::as_const(m_stretches)) {
            if (placeOf(stretch).contains(help->pos()))
                QToolTip::showText(help->globalPos(), textOf(stretch), this);
        }
        return true;
    }
    return QWidget::event(event);
}

void TimelineBar::paintEvent(QPaintEvent * /*event*/)
{
    if (m_stretches.isEmpty())
        return;
    QPainter painter(this);
    const int side = markSize(*this);
    for (const Stretch &stretch : std::as_const(m_stretches)) {
        const QRectF place = placeOf(stretch);
        if (!stretch.health) {
            painter.fillRect(place, QBrush(mutedColour(palette()), Qt::BDiagPattern));
            continue;
        }
        painter.fillRect(place, healthColour(*stretch.health, palette()));
        if (place.width() > side + 6) {
            painter.drawPixmap(
                (place.center() - QPointF(side, side) / 2).toPoint(),
                markPixmap(markOf(*stretch.health), palette().color(QPalette::Base), *this));
        }
    }
    painter.setPen(mutedColour(palette()));
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignBottom,
                     recentTime(m_stretches.first().from, m_stretches.last().to));
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom, tr("now"));
}

} // namespace sandscope
