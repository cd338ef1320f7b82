#include "models/core/text.h"

#include "models/core/tr.h"

#include <QLocale>

namespace sandscope {

QString sandboxCount(qint64 count)
{
    return Tr::tr("%n sandbox(es)", nullptr, int(count));
}

QString byteCount(qint64 bytes)
{
    return QLocale(QLocale::English).formattedDataSize(bytes, bytes % 1024 == 0 ? 0 : 1);
}

QString joined(const QStringList &parts, const QString &separator)
{
    QString text;
    for (const QString &part : parts) {
        if (!text.isEmpty() && !part.isEmpty())
            text += separator;
        text += part;
    }
    return text;
}

QString filledIn(const QString &form, const QStringList &arguments)
{
    QString text;
    qsizetype done = 0;
    for (qsizetype at = 0; (at = form.indexOf(u'%', at) + 1) > 0 && at < form.size();) {
        if (const int number = form.at(at).digitValue(); number > 0) {
            text += QStringView(form).sliced(done, at - 1 - done);
            text += arguments.value(number - 1);
            done = at + 1;
        }
    }
    return done == 0 ? form : text + form.sliced(done);
}

QString sentence(const QString &text)
{
    const QString trimmed = text.trimmed();
    const bool complete = trimmed.isEmpty() || QStringView(u".!?…").contains(trimmed.back());
    return complete ? trimmed : trimmed + u'.';
}

QString clipped(QString text, qsizetype limit)
{
    if (text.size() <= limit)
        return text;
    const qsizetype end = limit - 1;
    return text.left(text.at(end).isLowSurrogate() ? end - 1 : end) + u'…';
}

} // namespace sandscope
