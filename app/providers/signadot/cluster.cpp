#include "app/providers/signadot/cluster.h"

namespace sandscope::signadot {

QList<Cluster> decodeClusters(json::Value clusters)
{
    QList<Cluster> result;
    for (const json::Value item : clusters.items()) {
        const json::Value config = item["clusterConfig"];
        Cluster cluster{item["name"].name(), item["operator"].isPresent()};
        for (const json::Value allowed : config["allowedNamespaces"].items())
            cluster.allowedNamespaces.append(allowed.name());
        for (const auto &[key, title] :
             {std::pair("gatewayAPI", "Gateway API"), std::pair("linkerd", "Linkerd"),
              std::pair("istio", "Istio")}) {
            if (config["routing"][key]["enabled"].flag())
                cluster.mesh = QString::fromLatin1(title);
        }
        result.append(cluster);
    }
    return result;
}

} // namespace sandscope::signadot
