#include "app/providers/provider.h"

#include "app/providers/klavis/provider.h"
#include "app/providers/signadot/provider.h"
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

const QList<const Provider *> &providers()
{
    static const QList<const Provider *> all{
        &signadot::provider(),
        &klavis::provider(),
    };
    return all;
}

const Provider *providerById(const QString &id)
{
    const auto found = std::ranges::find(providers(), id, &Provider::id);
    return found == providers().end() ? nullptr : *found;
}

} // namespace sandscope
