#pragma once

#include <QCache>
#include <QFont>
#include <QStaticText>

class QPainter;

namespace sandscope {

/// Lines of plain text, elided and laid out. Shaping text is most of the cost of painting a tree,
/// and most cells say what they or their neighbours said before.
class LineCache
{
public:
    /// `text` in the painter's font, at most `width` wide. Valid until the next call.
    const QStaticText &line(const QPainter &painter, const QString &text, int width,
                            Qt::TextElideMode elision);

private:
    struct Key
    {
        QString text;
        QFont font;
        int width = 0;
        Qt::TextElideMode elision = Qt::ElideRight;
        qreal scale = 1;

        bool operator==(const Key &) const = default;
        friend size_t qHash(const Key &key, size_t seed = 0)
        {
            return qHashMulti(seed, key.text, key.width);
        }
    };

    /// The cells of a large screen.
    QCache<Key, QStaticText> m_lines{500};
};

} // namespace sandscope
