#include "views/common/markup.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "views/common/theme.h"

#include <QWidget>

namespace sandscope {
namespace {

QString anchor(const QString &target, const QString &html, const QString &colour,
               const QString &tip)
{
    return "<a href='" + target + "' title='" + tip
           + "' style='text-decoration:none;color:" + colour + "'>" + html + "</a>";
}

} // namespace

Markup::Markup(const QWidget &widget)
    : m_text(widget.palette().color(QPalette::Text).name())
    , m_muted(mutedColour(widget.palette()).name())
    , m_link(accentColour(widget.palette()).name())
{}

QString Markup::escaped(const QString &text)
{
    constexpr qsizetype LongestText = 4000;
    return printable(clipped(text, LongestText)).toHtmlEscaped().replace(u'\n', "<br>");
}

QString Markup::mark(Mark mark)
{
    return QString("<img src='mark:%1' style='vertical-align:middle'>").arg(int(mark));
}

QString Markup::table(const QString &rowsHtml)
{
    return rowsHtml.isEmpty()
               ? rowsHtml
               : "<table width=100% cellspacing=0 cellpadding=1>" + rowsHtml + "</table>";
}

QString Markup::link(const QString &target, const QString &html) const
{
    return anchor(target, html, m_link, {});
}

QString Markup::quietLink(const QString &target, const QString &html, const QString &tip) const
{
    return anchor(target, html, m_text, tip);
}

QString Markup::action(const QString &target, QString title) const
{
    return link(target, title.replace(u' ', "&nbsp;"));
}

QString Markup::muted(const QString &html) const
{
    return "<span style='color:" + m_muted + "'>" + html + "</span>";
}

} // namespace sandscope
