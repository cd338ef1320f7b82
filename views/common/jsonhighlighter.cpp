#include "views/common/jsonhighlighter.h"

#include "views/common/theme.h"

#include <QPlainTextEdit>
#include <QRegularExpression>

namespace sandscope {

JsonHighlighter::JsonHighlighter(QPlainTextEdit &editor)
    : QSyntaxHighlighter(editor.document())
    , m_editor(editor)
{
    editor.installEventFilter(this);
}

void JsonHighlighter::highlightBlock(const QString &text)
{
    static const QRegularExpression token(
        R"(("(?:[^"\\]++|\\.)*+")(:)?|-?\d[\d.eE+-]*|true|false|null)");
    for (const QRegularExpressionMatch &match : token.globalMatch(text)) {
        Health colour = Health::Degraded;
        if (match.hasCaptured(1))
            colour = match.hasCaptured(2) ? Health::Starting : Health::Ok;
        setFormat(int(match.capturedStart()), int(match.capturedLength() - match.capturedLength(2)),
                  healthColour(colour, m_editor.palette()));
    }
}

bool JsonHighlighter::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        rehighlight();
    return QSyntaxHighlighter::eventFilter(watched, event);
}

} // namespace sandscope
