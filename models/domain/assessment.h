#pragma once

#include "models/domain/snapshot.h"

namespace sandscope {

inline constexpr std::chrono::hours ExpiringWithin{2};
inline constexpr std::chrono::minutes FlappingWithin{30};

/// Works out the health and the findings of `entry` from its sandbox, probes and drops.
/// `now` is the service's time. Where it is absent, the rules that need it are skipped.
void assess(Entry &entry, const QDateTime &now);

/// Adds the findings that only show across the sandboxes of one list.
void addFleetFindings(QList<Entry> &entries);

/// Whether the sandbox is to be deleted within ExpiringWithin.
bool isExpiring(const Sandbox &sandbox, const QDateTime &now);

} // namespace sandscope
