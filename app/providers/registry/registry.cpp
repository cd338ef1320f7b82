#include "app/providers/registry/registry.h"

#include "app/providers/klavis/provider.h"
#include "app/providers/signadot/provider.h"

#include <algorithm>

namespace sandscope {
namespace {

QList<const Provider *> &registered()
{
    static QList<const Provider *> all{&signadot::provider(), &klavis::provider()};
    return all;
}

} // namespace

const QList<const Provider *> &providers()
{
    return registered();
}

const Provider *providerById(const QString &id)
{
    const auto found = std::ranges::find(providers(), id, &Provider::id);
    return found == providers().end() ? nullptr : *found;
}

void registerProvider(const Provider &provider)
{
    registered().append(&provider);
}

QString nameOrIdIn(const QString &text)
{
    for (const Provider *provider : providers()) {
        if (QString name = provider->sandboxInLink(QUrl(text)); !name.isEmpty())
            return name;
    }
    return text;
}

} // namespace sandscope
