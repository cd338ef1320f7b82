#include "views/common/highlighter.h"

#include "views/common/theme.h"

#include <QPlainTextEdit>
#include <QRegularExpression>

namespace sandscope {

Highlighter::Highlighter(QPlainTextEdit &editor)
    : QSyntaxHighlighter(editor.document())
    , m_editor(editor)
{
    editor.installEventFilter(this);
}

QColor Highlighter::colourOf(Health health) const
{
    return healthColour(health, m_editor.palette());
}

bool Highlighter::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        rehighlight();
    return QSyntaxHighlighter::eventFilter(watched, event);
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
                  colourOf(colour));
    }
}

void LogHighlighter::highlightBlock(const QString &text)
{
    // A level or an exception's name, and not the mere word, as in "0 errors".
    static const QRegularExpression error(
        R"(\b(?:ERROR|FATAL|FAIL|CRITICAL|SEVERE|Traceback|panicked)\b|(?:rror|xception|panic|fatal):)"
        R"(|level"?[=:] ?"?(?:error|fatal|panic))");
    static const QRegularExpression warning(R"(\bWARN(?:ING)?\b|level"?[=:] ?"?warn)");
    if (text.contains(error))
        setFormat(0, int(text.size()), colourOf(Health::Failed));
    else if (text.contains(warning))
        setFormat(0, int(text.size()), colourOf(Health::Degraded));
}

} // namespace sandscope
