#include "views/common/mnemonic.h"

#include <QMenu>

#include <algorithm>

namespace sandscope {

QString withMnemonic(QString title, const QMenu &menu)
{
    QList<QKeySequence> taken;
    for (const QAction *action : menu.actions())
        taken.append(QKeySequence::mnemonic(action->text()));

    title.replace(u'&', "&&");
    const QChar *free = std::ranges::find_if(std::as_const(title), [&](QChar letter) {
        return letter.isLetterOrNumber()
               && !taken.contains(QKeySequence::mnemonic(QString(letter).prepend(u'&')));
    });
    if (free != title.cend())
        title.insert(free - title.cbegin(), u'&');
    return title;
}

} // namespace sandscope
