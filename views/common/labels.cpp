#include "views/common/labels.h"

#include "views/common/theme.h"

#include <QPainter>

namespace sandscope {

PlainLabel::PlainLabel(const QString &text, Options options)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setOptions(options);
}

void PlainLabel::setOptions(Options options)
{
    const Options old = std::exchange(m_options, options);
    setWordWrap(options.testFlag(Wrapped));
    if (options.testFlag(Bold) != old.testFlag(Bold)) {
        QFont weight;
        weight.setBold(options.testFlag(Bold));
        setFont(weight);
    }
}

void PlainLabel::showText(const QString &text)
{
    setText(text);
    setHidden(text.isEmpty());
}

void PlainLabel::scaleFont(qreal factor)
{
    QFont scaled = font();
    scaled.setPointSizeF(scaled.pointSizeF() * factor);
    setFont(scaled);
}

// One long word from a server must not widen the window.
QSize PlainLabel::minimumSizeHint() const
{
    const QSize usual = QLabel::minimumSizeHint();
    return m_options.testAnyFlags(Wrapped | Elided) ? QSize(1, usual.height()) : usual;
}

void PlainLabel::paintEvent(QPaintEvent *event)
{
    if (!m_options.testAnyFlags(Muted | Elided)) {
        QLabel::paintEvent(event);
        return;
    }
    QPainter painter(this);
    if (m_options.testFlag(Muted))
        painter.setPen(mutedColour(palette()));
    const QRect area = contentsRect();
    const int flags = alignment().toInt() | (wordWrap() ? int(Qt::TextWordWrap) : 0);
    // A bold label is a name, and names often differ only at their ends.
    const Qt::TextElideMode mode = m_options.testFlag(Bold) ? Qt::ElideMiddle : Qt::ElideRight;
    painter.drawText(area, flags,
                     m_options.testFlag(Elided)
                         ? fontMetrics().elidedText(text(), mode, area.width() + 1)
                         : text());
}

void MarkLabel::setMark(std::optional<Mark> mark)
{
    if (std::exchange(m_mark, mark) != mark)
        update();
    setHidden(!mark);
}

QSize MarkLabel::sizeHint() const
{
    return {markSize(*this), fontMetrics().height()};
}

void MarkLabel::paintEvent(QPaintEvent * /*event*/)
{
    if (m_mark)
        QPainter(this).drawPixmap(0, (height() - markSize(*this)) / 2, markPixmap(*m_mark, *this));
}

void paintPlaceholder(QWidget &viewport, const QString &title, const QString &hint)
{
    QPainter painter(&viewport);
    const int line = viewport.fontMetrics().height();
    const int margin = std::max(line, (viewport.width() - 30 * line) / 2);
    const QRect area = viewport.rect().adjusted(margin, 0, -margin, 0);
    const int middle = area.center().y() - line / 2;
    painter.setPen(mutedColour(viewport.palette()));
    painter.drawText(area.adjusted(0, middle + line / 3, 0, 0),
                     Qt::AlignHCenter | Qt::AlignTop | Qt::TextWordWrap, hint);
    QFont bold = viewport.font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.drawText(QRect(area.left(), 0, area.width(), middle),
                     Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap, title);
}

} // namespace sandscope
