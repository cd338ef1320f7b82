#include "app/connections/pasted.h"

#include "models/core/tr.h"

#include <QRegularExpression>

namespace sandscope {

QString pastedText(const QString &text)
{
    static const QRegularExpression wrapping(
        R"(\A[\s"'`“”‘’<\x{a0}\x{200b}\x{feff}]+|[\s"'`“”‘’>\x{a0}\x{200b}\x{feff}]+\z)");
    return QString(text).remove(wrapping);
}

Result<QString> pastedKey(const QString &text)
{
    static const QRegularExpression prefix(
        R"(\A(?:(?:authorization|[\w-]+-api-key):\s*|(?:export\s+)?\w+_API_KEY=["']?)?(?:bearer\s+)?)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression visibleAscii(R"(\A[!-~]+\z)");
    QString key = pastedText(pastedText(text).remove(prefix));
    if (key.isEmpty())
        return failure(Error::Kind::Local, Tr::tr("The API key is empty."));
    if (!key.contains(visibleAscii)) {
        return failure(Error::Kind::Local,
                       Tr::tr("The API key holds a space, a line break or an unusual character."),
                       Tr::tr("Copy it again, by itself."));
    }
    return key;
}

Result<QUrl> pastedRoot(const QString &text, const Provider &provider)
{
    const QString address = pastedText(text);
    if (address.isEmpty())
        return provider.defaultRoot();
    const QUrl url(address.contains(u"://") ? address : "https://" + address);
    if (!url.isValid() || url.host().isEmpty() || !isWebScheme(url)) {
        return failure(Error::Kind::Local, Tr::tr("The address is not a web address."),
                       Tr::tr("It should look like %1.").arg(provider.regions().first().value));
    }
    if (url.scheme() != u"https" && !isLoopback(url)) {
        return failure(Error::Kind::Refused,
                       Tr::tr("A key is never sent over plain HTTP, except to loopback."),
                       Tr::tr("Use https://%1.").arg(url.host()));
    }
    return provider.apiRoot(
        url.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment));
}

} // namespace sandscope
