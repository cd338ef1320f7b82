#include "app/providers/provider.h"

#include "models/core/printable.h"

namespace sandscope {

QUrl Provider::defaultRoot() const
{
    return apiRoot(QUrl(regions().first().value));
}

QString Provider::quotedUrl(const Source &source, const Route &route,
                            const QStringList &segments) const
{
    const Result<QString> path = route.fill(segments);
    const QString root = source.url.isEmpty() ? defaultRoot().toString() : source.url;
    return path ? shellQuoted(root + *path) : QString();
}

} // namespace sandscope
