#pragma once

#include "models/domain/snapshot.h"

// The rules behind assess(), one file for each kind of status.
namespace sandscope::rules {

inline constexpr QStringView ResourceFailed = u"ResourceFailed";
inline constexpr QStringView RoutingNotReady = u"RoutingNotReady";

/// Sets the health and the findings of a sandbox of workloads.
void assessReadiness(Entry &entry, const QDateTime &now);

/// Sets the health and the findings of a leased machine or server.
void assessLease(Entry &entry, const QDateTime &now);

Health leaseHealth(const QString &status);

} // namespace sandscope::rules
