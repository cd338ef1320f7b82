#pragma once

#include "views/common/icons.h"

namespace sandscope {

/// The pieces of rich text that a SheetView is written in, in the colours of one widget.
/// A parameter called `html` must have been through escaped().
class Markup
{
public:
    explicit Markup(const QWidget &widget);

    static QString escaped(const QString &text);
    static QString mark(Mark mark);
    /// Empty for no rows.
    static QString table(const QString &rowsHtml);

    QString link(const QString &target, const QString &html) const;
    /// A link in the colour of the text, which a tooltip explains.
    QString quietLink(const QString &target, const QString &html, const QString &tip) const;
    /// A link whose words stay on one line.
    QString action(const QString &target, QString title) const;
    QString muted(const QString &html) const;

private:
    QString m_text;
    QString m_muted;
    QString m_link;
};

} // namespace sandscope
