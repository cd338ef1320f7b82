#include "models/domain/health.h"

#include "models/core/tr.h"

#include <numeric>

namespace sandscope {

QString healthId(Health health)
{
    static const std::array<QString, AllHealths.size()> ids{"failed", "degraded", "starting",
                                                            "unknown", "ok"};
    return ids.at(size_t(health));
}

QString healthTitle(Health health)
{
    switch (health) {
    case Health::Failed:
        return Tr::tr("Failing");
    case Health::Degraded:
        return Tr::tr("Degraded");
    case Health::Starting:
        return Tr::tr("Starting");
    case Health::Ok:
        return Tr::tr("Healthy");
    case Health::Unknown:
        break;
    }
    return Tr::tr("Unknown");
}

int HealthCounts::total() const
{
    return std::accumulate(m_counts.begin(), m_counts.end(), 0);
}

Health HealthCounts::worst() const
{
    for (const Health health : AllHealths) {
        if (of(health) > 0)
            return health;
    }
    return Health::Unknown;
}

QString HealthCounts::text() const
{
    QStringList parts;
    for (const Health health : AllHealths) {
        if (of(health) > 0)
            parts << QString::number(of(health)) + u' ' + healthTitle(health).toLower();
    }
    return parts.join(u", ");
}

} // namespace sandscope
