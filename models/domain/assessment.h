#pragma once

#include "models/domain/snapshot.h"

#include <chrono>

// The judgements that hold for every provider. The rest are each provider's: see SandboxFacts.

namespace sandscope {

inline constexpr std::chrono::hours ExpiringWithin{2};
inline constexpr std::chrono::minutes FlappingWithin{30};

/// Works out the health and the findings of `entry` from its sandbox, probes and drops.
/// `now` is the service's time. Where it is absent, the rules that need it are skipped.
void assess(Entry &entry, const QDateTime &now);

/// Whether the sandbox is to be deleted within ExpiringWithin.
bool isExpiring(const Sandbox &sandbox, const QDateTime &now);

/// Whether every server of a machine failed its latest probe.
bool isMachineDown(const Entry &entry);
/// Of a machine that is down, a probe with the reply that most of its servers gave.
const Probe &commonestFailure(const Entry &entry);

/// Adds what the latest probes showed. A machine that is down is one finding.
void addProbeFindings(Entry &entry, const QDateTime &now);

} // namespace sandscope
