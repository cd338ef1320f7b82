#include "views/common/tabbar.h"

#include "views/common/theme.h"

#include <QStyleOptionTab>
#include <QStylePainter>

namespace sandscope {

TabBar::TabBar(const QString &accessibleName)
{
    setAccessibleName(accessibleName);
    setExpanding(false);
    setFocusPolicy(Qt::TabFocus);
}

void TabBar::showTab(int index, bool visible)
{
    // setTabVisible() drops a pending layout when it is told what it already knows.
    if (isTabVisible(index) != visible)
        setTabVisible(index, visible);
}

QSize TabBar::tabSizeHint(int index) const
{
    const QFontMetrics metrics(boldFont());
    return {metrics.horizontalAdvance(tabText(index)) + metrics.height(), metrics.height() + 14};
}

void TabBar::paintEvent(QPaintEvent * /*event*/)
{
    QStylePainter painter(this);
    painter.fillRect(0, height() - 1, width(), 1, ruleColour(palette()));
    for (int index = 0; index < count(); ++index) {
        if (!isTabVisible(index))
            continue;
        const QRect place = tabRect(index);
        const bool inFront = index == currentIndex();
        painter.setFont(inFront ? boldFont() : font());
        painter.setPen(inFront ? palette().color(QPalette::WindowText) : mutedColour(palette()));
        painter.drawText(place, Qt::AlignCenter, tabText(index));
        if (inFront)
            painter.fillRect(place.left(), height() - 2, place.width(), 2, accentColour(palette()));
        if (inFront && hasFocus()) {
            QStyleOptionFocusRect focus;
            focus.initFrom(this);
            focus.rect = place.adjusted(2, 3, -2, -4);
            painter.drawPrimitive(QStyle::PE_FrameFocusRect, focus);
        }
    }
}

QFont TabBar::boldFont() const
{
    QFont bold = font();
    bold.setBold(true);
    return bold;
}

} // namespace sandscope
