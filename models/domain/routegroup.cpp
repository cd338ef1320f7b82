#include "models/domain/routegroup.h"

#include <algorithm>

namespace sandscope {

RouteGroups::RouteGroups(const QList<RouteGroup> &groups)
{
    for (const RouteGroup &group : groups) {
        m_all.append(std::make_shared<const RouteGroup>(group));
        for (const QString &member : group.members)
            m_byMember[member].append(m_all.last());
    }
}

bool RouteGroups::equals(const QList<RouteGroup> &groups) const
{
    const auto isSame = [](const RouteGroupPtr &own, const RouteGroup &other) {
        return *own == other;
    };
    return !m_error && std::ranges::equal(m_all, groups, isSame);
}

QList<RouteGroupPtr> RouteGroups::holding(const Sandbox &sandbox) const
{
    return m_byMember.value(sandbox.id);
}

QStringList RouteGroups::namesHolding(const Sandbox &sandbox) const
{
    QStringList names;
    for (const RouteGroupPtr &group : holding(sandbox))
        names << group->name;
    return names;
}

} // namespace sandscope
