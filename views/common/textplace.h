#pragma once

#include <QTextCursor>

class QAbstractScrollArea;

namespace sandscope {

/// The scroll position and the selected text of an editor, to carry over when its text changes.
class TextPlace
{
public:
    TextPlace(const QAbstractScrollArea &area, const QTextCursor &cursor);

    /// For QTextEdit and QPlainTextEdit, which share no base that has a cursor.
    template<typename Editor>
    void restore(Editor &editor) const
    {
        editor.setTextCursor(cursorIn(*editor.document()));
        scroll(editor);
    }

private:
    /// The same words where they are still near, otherwise the same positions.
    QTextCursor cursorIn(QTextDocument &document) const;
    void scroll(QAbstractScrollArea &area) const;

    QPoint m_scroll;
    int m_start;
    QString m_selected;
};

} // namespace sandscope
