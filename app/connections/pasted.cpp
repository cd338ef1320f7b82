#include "app/connections/pasted.h"

#include "models/core/tr.h"

namespace sandscope {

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
