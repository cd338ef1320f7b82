#include "views/common/icons.h"

#include "views/common/theme.h"

#include <QPainter>
#include <QPainterPath>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <QWidget>

namespace sandscope {
namespace {

/// The marks are drawn on a square of this side.
constexpr qreal Grid = 16;

void stroke(QPainter &painter, const QColor &colour, qreal width)
{
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

/// What is drawn next is cut out, so that the mark works on any background.
void beginCutting(QPainter &painter)
{
    painter.setCompositionMode(QPainter::CompositionMode_Clear);
    stroke(painter, Qt::black, 1.8);
}

void paintMark(QPainter &painter, Mark mark, const QColor &colour)
{
    const QRectF disc(1.5, 1.5, 13, 13);
    stroke(painter, colour, 1.5);
    painter.setBrush(mark == Mark::Failed || mark == Mark::Degraded || mark == Mark::Ok
                         ? QBrush(colour)
                         : Qt::NoBrush);
    switch (mark) {
    case Mark::Failed:
        painter.drawRoundedRect(QRectF(2, 2, 12, 12), 1.5, 1.5);
        beginCutting(painter);
        painter.drawLines(QList<QLineF>{{5.3, 5.3, 10.7, 10.7}, {10.7, 5.3, 5.3, 10.7}});
        break;
    case Mark::Degraded:
        painter.drawPolygon(QPolygonF({{8, 1.8}, {15, 14}, {1, 14}}));
        beginCutting(painter);
        painter.drawLines(QList<QLineF>{{8, 6, 8, 9.3}, {8, 12, 8, 12.1}});
        break;
    case Mark::Starting:
        painter.drawEllipse(disc);
        painter.setBrush(colour);
        painter.drawPie(disc, 90 * 16, -180 * 16);
        break;
    case Mark::Unknown:
        painter.drawPolygon(QPolygonF({{8, 1}, {15, 8}, {8, 15}, {1, 8}}));
        painter.drawLine(QLineF(6, 8, 10, 8));
        break;
    case Mark::Ok:
        painter.drawEllipse(disc);
        beginCutting(painter);
        painter.drawPolyline(QPolygonF({{4.8, 8.2}, {7.1, 10.5}, {11.2, 5.7}}));
        break;
    case Mark::Stale:
        painter.drawPolygon(QPolygonF({{3.5, 1.8}, {12.5, 1.8}, {3.5, 14.2}, {12.5, 14.2}}));
        break;
    case Mark::Info:
        painter.drawEllipse(disc);
        painter.drawLines(QList<QLineF>{{8, 7.5, 8, 11.3}, {8, 4.8, 8, 4.9}});
        break;
    case Mark::Watched:
        painter.drawArc(QRectF(0, 3.5, 16, 18), 30 * 16, 120 * 16);
        painter.drawArc(QRectF(0, -5.5, 16, 18), 210 * 16, 120 * 16);
        painter.setBrush(colour);
        painter.drawEllipse(QPointF(8, 8), 1.5, 1.5);
        break;
    case Mark::Unproven:
        painter.drawEllipse(disc);
        break;
    case Mark::Explained:
        painter.drawPolygon(
            QPolygonF({{2, 2.5}, {14, 2.5}, {14, 11}, {8, 11}, {4.5, 14}, {4.5, 11}, {2, 11}}));
        painter.drawLine(QLineF(5.5, 6.8, 10.5, 6.8));
        break;
    }
}

/// On a white ground of its own, since a panel may be light or dark.
void paintBadge(QPainter &painter, Mark mark, int iconSide)
{
    const int side = iconSide * 5 / 8;
    QPixmap badge(side, side);
    badge.fill(Qt::transparent);
    QPainter marker(&badge);
    marker.setRenderHint(QPainter::Antialiasing);
    marker.scale(side / Grid, side / Grid);
    paintMark(marker, mark, markColour(mark, QPalette(Qt::white)));
    marker.setCompositionMode(QPainter::CompositionMode_DestinationOver);
    marker.setPen(Qt::NoPen);
    marker.setBrush(Qt::white);
    marker.drawRoundedRect(QRectF(0, 0, Grid, Grid), 4, 4);
    marker.end();
    painter.drawPixmap(iconSide - side, iconSide - side, badge);
}

} // namespace

Mark markOf(Health health)
{
    static constexpr std::array marks{Mark::Failed, Mark::Degraded, Mark::Starting, Mark::Unknown,
                                      Mark::Ok};
    return marks.at(size_t(health));
}

Mark markOf(Severity severity)
{
    static constexpr std::array marks{Mark::Failed, Mark::Degraded, Mark::Info};
    return marks.at(size_t(severity));
}

QColor markColour(Mark mark, const QPalette &palette)
{
    static constexpr std::array healths{
        Health::Failed,  Health::Degraded, Health::Starting, Health::Unknown, Health::Ok,
        Health::Unknown, Health::Starting, Health::Starting, Health::Unknown, Health::Starting};
    return healthColour(healths.at(size_t(mark)), palette);
}

int markSize(const QWidget &widget)
{
    return widget.fontMetrics().ascent() + 1;
}

QPixmap markPixmap(Mark mark, const QColor &colour, const QWidget &widget)
{
    const qreal scale = widget.devicePixelRatio();
    const int side = qRound(markSize(widget) * scale);
    const QString key = QString::asprintf("mark %d %x %d %g", int(mark), colour.rgb(), side, scale);
    QPixmap pixmap;
    if (QPixmapCache::find(key, &pixmap))
        return pixmap;
    pixmap = QPixmap(side, side);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(side / Grid, side / Grid);
    paintMark(painter, mark, colour);
    painter.end();
    pixmap.setDevicePixelRatio(scale);
    QPixmapCache::insert(key, pixmap);
    return pixmap;
}

QPixmap markPixmap(Mark mark, const QWidget &widget)
{
    return markPixmap(mark, markColour(mark, widget.palette()), widget);
}

// Rendered here, so that neither a scan for icon plugins nor their absence matters.
QIcon applicationIcon(std::optional<Mark> badge)
{
    QSvgRenderer renderer(QStringLiteral(":/icons/org.sandscope.Sandscope.svg"));
    QIcon icon;
    for (const int side : {32, 64, 160}) {
        QPixmap pixmap(side, side);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        renderer.render(&painter);
        if (badge)
            paintBadge(painter, *badge, side);
        painter.end();
        icon.addPixmap(pixmap);
    }
    return icon;
}

} // namespace sandscope
