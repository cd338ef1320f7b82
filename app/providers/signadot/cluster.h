#pragma once

#include "app/json/value.h"

#include <QStringList>

namespace sandscope::signadot {

/// What the settings of a cluster explain about its sandboxes.
struct Cluster
{
    QString name;
    bool everConnected = true;
    QStringList allowedNamespaces; ///< Empty when all are.
    QString mesh;                  ///< "Istio", "Linkerd" or "Gateway API". Empty for DevMesh.
};

QList<Cluster> decodeClusters(json::Value clusters);

} // namespace sandscope::signadot
