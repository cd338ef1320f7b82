#pragma once

#include "app/net/route.h"

// Not every GET is harmless: /devboxes/{}/claim, /release and /renew change a developer's lease.
namespace sandscope::signadot::routes {

inline const Route Orgs{"GET", "/orgs/"};
inline const Route Sandboxes{"GET", "/orgs/{}/sandboxes"};
inline const Route Sandbox{"GET", "/orgs/{}/sandboxes/{}"};
inline const Route RouteGroups{"GET", "/orgs/{}/routegroups"};
inline const Route Explain{"GET", "/orgs/{}/sandboxes/{}/status/explain"};
inline const Route Logs{"GET", "/orgs/{}/sandboxes/{}/logs"};
inline const Route Jobs{"GET", "/orgs/{}/jobs"};
inline const Route JobLog{"GET", "/orgs/{}/jobs/{}/attempts/{}/logs/stream"};
inline const Route Tests{"GET", "/orgs/{}/tests/executions/"};
inline const Route Devboxes{"GET", "/orgs/{}/devboxes/"};
inline const Route Clusters{"GET", "/orgs/{}/clusters/"};
inline const Route Mesh{"GET", "/orgs/{}/clusters/{}/devmesh/analyze"};

inline QList<Route> all()
{
    return {Orgs, Sandboxes, Sandbox, RouteGroups, Explain,  Logs,
            Jobs, JobLog,    Tests,   Devboxes,    Clusters, Mesh};
}

} // namespace sandscope::signadot::routes
