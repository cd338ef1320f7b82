#include "views/common/buttons.h"

#include "views/common/theme.h"

#include <QAction>
#include <QStyleOptionButton>
#include <QStylePainter>

namespace sandscope {

ActionButton::ActionButton(QAction *action, const QString &title, Look look)
    : QPushButton(title)
    , m_look(look)
{
    setAccessibleName(title);
    setToolTip(action->shortcut().toString(QKeySequence::NativeText));
    setEnabled(action->isEnabled());
    // A click leaves the keys with the tree, and Enter works once the button has them.
    setFocusPolicy(Qt::TabFocus);
    setAutoDefault(true);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    if (look == Link)
        setCursor(Qt::PointingHandCursor);
    connect(this, &QPushButton::clicked, action, &QAction::trigger);
    connect(action, &QAction::enabledChanged, this, &QWidget::setEnabled);
}

QSize ActionButton::sizeHint() const
{
    const QSize words = fontMetrics().size(Qt::TextSingleLine, text());
    if (m_look == Link)
        return words + QSize(1, 2);
    return QPushButton::sizeHint().expandedTo(words + QSize(26, 12));
}

void ActionButton::paintEvent(QPaintEvent *event)
{
    if (m_look == Plain || (m_look == Primary && !isEnabled())) {
        QPushButton::paintEvent(event);
        return;
    }
    QStylePainter painter(this);
    const QColor accent = accentColour(palette());
    painter.setPen(accent);
    if (m_look == Primary) {

        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(accent.darker(isDown() ? 125 : 100));
        painter.drawRoundedRect(rect(), 3, 3);
        painter.setPen(palette().color(QPalette::Base));
    }
    QFont face = font();
    face.setUnderline(hasFocus());
    painter.setFont(face);
    painter.drawText(rect(), Qt::AlignCenter, text());
    if (hasFocus() && m_look == Primary) {
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(QRectF(rect()).adjusted(2.5, 2.5, -2.5, -2.5), 2, 2);
    }
}

} // namespace sandscope
