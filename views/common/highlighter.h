#pragma once

#include "models/domain/health.h"

#include <QSyntaxHighlighter>

class QPlainTextEdit;

namespace sandscope {

/// A highlighter whose colours follow the editor's palette.
class Highlighter : public QSyntaxHighlighter
{
    Q_OBJECT

public:
    explicit Highlighter(QPlainTextEdit &editor);

protected:
    QColor colourOf(Health health) const;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QPlainTextEdit &m_editor;
};

/// Colours indented JSON.
class JsonHighlighter final : public Highlighter
{
public:
    using Highlighter::Highlighter;

protected:
    void highlightBlock(const QString &text) override;
};

/// Makes the errors and warnings of a log stand out.
class LogHighlighter final : public Highlighter
{
public:
    using Highlighter::Highlighter;

protected:
    void highlightBlock(const QString &text) override;
};

} // namespace sandscope
