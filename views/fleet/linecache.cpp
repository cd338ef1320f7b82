#include "views/fleet/linecache.h"

#include <QPainter>

namespace sandscope {

const QStaticText &LineCache::line(const QPainter &painter, const QString &text, int width,
                                   Qt::TextElideMode elision)
{
    const Key key{text, painter.font(), width, elision, painter.device()->devicePixelRatio()};
    if (const QStaticText *known = m_lines.object(key))
        return *known;

    auto *line = new QStaticText(text);
    line->setTextFormat(Qt::PlainText);
    QTextOption option;
    option.setTextDirection(painter.layoutDirection());
    line->setTextOption(option);
    const QTransform transform = QTransform::fromScale(key.scale, key.scale);
    // A longer text is likely to be elided, and not worth laying out whole.
    const bool mayFit = text.size() < width / 4;
    if (mayFit)
        line->prepare(transform, key.font);
    if (!mayFit || line->size().width() > width) {
        line->setText(painter.fontMetrics().elidedText(text, elision, width));
        line->prepare(transform, key.font);
    }
    m_lines.insert(key, line);
    return *line;
}

} // namespace sandscope
