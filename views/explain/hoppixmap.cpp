#include "views/explain/hoppixmap.h"

#include "models/core/printable.h"
#include "models/core/tr.h"
#include "views/common/icons.h"
#include "views/common/theme.h"

#include <QPainter>
#include <QWidget>

namespace sandscope {
namespace {

Mark markOf(Hop::State state)
{
    if (state == Hop::State::Unknown)
        return Mark::Unproven;
    return state == Hop::State::Passed ? Mark::Ok : Mark::Failed;
}

} // namespace

QPixmap hopPixmap(const Hop &hop, bool isLast, const QWidget &widget)
{
    const QFontMetrics metrics = widget.fontMetrics();
    const int line = metrics.height();
    const int side = markSize(widget);
    const QString title = metrics.elidedText(oneLine(hop.title), Qt::ElideMiddle, 16 * line);
    const int textLeft = line / 2 + side + line / 3;
    const QRect pill(0, 2, textLeft + metrics.horizontalAdvance(title) + line * 2 / 3, line + 10);
    const QSize size(pill.width() + (isLast ? 0 : line), pill.height() + 4);

    QPixmap pixmap(size * widget.devicePixelRatio());
    pixmap.setDevicePixelRatio(widget.devicePixelRatio());
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    const QPalette &palette = widget.palette();
    const QColor base = palette.color(QPalette::Base);
    const QColor outline = blend(base, palette.color(QPalette::Text), 0.3F);
    const QColor red = markColour(Mark::Failed, palette);
    const bool broken = hop.state == Hop::State::Broken;
    painter.fillRect(pill.width(), pill.center().y(), line, 1, outline);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(broken ? red : outline);
    painter.setBrush(broken ? blend(base, red, 0.1F) : base);
    const qreal radius = pill.height() / 2.0;
    painter.drawRoundedRect(QRectF(pill).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.drawPixmap(line / 2, pill.top() + (pill.height() - side) / 2,
                       markPixmap(markOf(hop.state), widget));
    painter.setFont(widget.font());
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(pill.adjusted(textLeft, 0, 0, 0), Qt::AlignVCenter, title);
    return pixmap;
}

QString hopsText(const QList<Hop> &hops)
{
    const QStringList forms{Tr::tr("%1: not known."), Tr::tr("%1: works."), Tr::tr("%1: broken.")};
    QStringList sentences;
    for (const Hop &hop : hops)
        sentences << forms.at(int(hop.state)).arg(hop.title);
    return sentences.join(u' ');
}

} // namespace sandscope
