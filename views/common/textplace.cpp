#include "views/common/textplace.h"

#include <QAbstractScrollArea>
#include <QScrollBar>
#include <QTextDocument>

namespace sandscope {

TextPlace::TextPlace(const QAbstractScrollArea &area, const QTextCursor &cursor)
    : m_scroll(area.horizontalScrollBar()->value(), area.verticalScrollBar()->value())
    , m_start(cursor.selectionStart())
    , m_selected(cursor.selectedText())
{}

QTextCursor TextPlace::cursorIn(QTextDocument &document) const
{
    qsizetype start = m_start;
    if (!m_selected.isEmpty()) {
        const QString text = document.toRawText();
        const qsizetype after = text.indexOf(m_selected, m_start);
        const qsizetype before = text.lastIndexOf(m_selected, std::min(start, text.size() - 1));
        if (after >= 0 && (before < 0 || after - m_start < m_start - before))
            start = after;
        else if (before >= 0)
            start = before;
    }
    const qsizetype last = document.characterCount() - 1;
    QTextCursor cursor(&document);
    cursor.setPosition(int(std::min(start, last)));
    cursor.setPosition(int(std::min(start + m_selected.size(), last)), QTextCursor::KeepAnchor);
    return cursor;
}

void TextPlace::scroll(QAbstractScrollArea &area) const
{
    area.horizontalScrollBar()->setValue(m_scroll.x());
    area.verticalScrollBar()->setValue(m_scroll.y());
}

} // namespace sandscope
