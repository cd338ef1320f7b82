#pragma once

#include <QSyntaxHighlighter>

class QPlainTextEdit;

namespace sandscope {

/// Colours indented JSON, in step with the editor's palette.
class JsonHighlighter final : public QSyntaxHighlighter
{
    Q_OBJECT

public:
    explicit JsonHighlighter(QPlainTextEdit &editor);

protected:
    void highlightBlock(const QString &text) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QPlainTextEdit &m_editor;
};

} // namespace sandscope
