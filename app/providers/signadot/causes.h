#pragma once

#include "app/providers/signadot/cluster.h"
#include "models/diagnosis/runs.h"
#include "models/domain/snapshot.h"

namespace sandscope::signadot {

/// All that was read about one sandbox. What is absent was not asked for, or is in `unread`.
struct Readings
{
    Diagnosis::Depth depth = Diagnosis::Depth::Status;
    QList<PartLog> logs;
    QString context; ///< The user messages.
    QList<TestExecution> tests;
    std::optional<JobOutput> job; ///< The latest that failed.
    std::optional<QList<Devbox>> devboxes;
    std::optional<Cluster> cluster;
    QList<MeshWorkload> mesh;
    QList<UnreadEvidence> unread;
};

/// What keeps a sandbox from being ready, as far as its status tells.
enum class Obstacle { None, Cluster, Resource, Routing, Forks };

Obstacle obstacleOf(const Sandbox &sandbox);

/// Whether a finding is about a devbox or a tunnel to one.
bool isAboutDevbox(const Finding &finding);

/// A pure function.
Diagnosis diagnose(const Entry &entry, const Readings &readings);

} // namespace sandscope::signadot
