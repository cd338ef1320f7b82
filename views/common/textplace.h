#pragma once

#include <QTextCursor>

class QAbstractScrollArea;

namespace sandscope {

/// The scroll position and the selected text of an editor, to carry over when its text changes.
class TextPlace
{
public:
    TextPlace(const QAbstractScrollArea &area, const QTextCursor &cursor);

    /// The same words where they are still near, otherwise the same positions.
    QTextCursor cursorIn(QTextDocument &document) const;
    void scroll(QAbstractScrollArea &area) const;

private:
    QPoint m_scroll;
    int m_start;
    QString m_selected;
};

} // namespace sandscope
