#pragma once

#include "models/domain/finding.h"

// The wording of Signadot's findings. rules.cpp says when each applies.

namespace sandscope::signadot::findings {

inline constexpr Rule NoStatus{.id = "status-unknown",
                               .title = "No status",
                               .text = "The reply holds no status",
                               .next = "Look at the raw reply."};

// Not ready

inline constexpr Rule ResourceFailed{
    .id = "resource-failed",
    .severity = Severity::Error,
    .title = "A resource failed",
    .text = "A resource failed",
    .next = "Read the resource's log. This state is final. Deleting the sandbox may need --force, "
            "which skips the delete steps and so leaves its resources behind.",
    .proof = Detail::Logs};
inline constexpr Rule RoutingNotReady{
    .id = "routing-not-ready",
    .severity = Severity::Error,
    .title = "Routing is not ready",
    .text = "Routing is not ready",
    .next = "Give the baseline's pod template the annotation sidecar.signadot.com/inject: "
            "\"true\". A restart helps only if it has that already. With Istio ambient, check its "
            "VirtualService and that Istio is on in the operator.",
    .proof = Detail::Routing};
inline constexpr Rule NewForkNotReady{
    .id = "not-ready",
    .severity = Severity::Error,
    .title = "A fork is not available",
    .text = "A fork is not available yet, which is usual for a new sandbox",
    .next = "Wait a few minutes, or diagnose it: a slow start and a crash read alike here.",
    .proof = Detail::Logs};
inline constexpr Rule ForkNotReady{
    .id = "not-ready",
    .severity = Severity::Error,
    .title = "A fork is not available",
    .text = "A fork is not available",
    .next = "Diagnose it. This is usual for a new sandbox, but only for its first minutes.",
    .proof = Detail::Logs};
inline constexpr Rule NotReady{.id = "not-ready",
                               .severity = Severity::Error,
                               .title = "%1",
                               .text = "%1",
                               .next = "Read the logs of its forks, or ask for an explanation.",
                               .proof = Detail::Logs};
inline constexpr Rule NotReadyWithNoReason{.id = "not-ready",
                                           .severity = Severity::Error,
                                           .title = "Not ready, with no reason given",
                                           .text = "Not ready, with no reason given",
                                           .next = NotReady.next,
                                           .proof = Detail::Logs};
inline constexpr Rule SharedReason{
    .id = "shared-reason",
    .title = "Shared reason",
    .text = "%n sandbox(es) on cluster %1 share this reason",
    .next = "The same reason can have different causes: diagnose them to see whether these do."};

// Starting

inline constexpr Rule Starting{.id = "starting",
                               .title = "Starting",
                               .text = "Starting",
                               .next = "Wait: this usually takes less than a minute."};
inline constexpr Rule StartingWithReason{
    .id = "starting", .title = "Starting", .text = "Starting, %1", .next = Starting.next};
inline constexpr Rule AwaitingClusterSync{.id = "awaiting-cluster-sync",
                                          .title = "Starting",
                                          .text = "Waiting for the cluster to pick it up",
                                          .next = Starting.next};
inline constexpr Rule AwaitingUpdateSync{.id = "awaiting-update-sync",
                                         .title = "Starting",
                                         .text = "Waiting for the cluster to apply an update",
                                         .next = Starting.next};
inline constexpr Rule StuckAwaiting{
    .id = "stuck-starting",
    .severity = Severity::Warning,
    .title = "Stuck while starting",
    .text = "Still starting %1 after its last update",
    .next = "Check that the cluster's operator is running and can reach Signadot."};
inline constexpr Rule StuckProgressing{.id = "stuck-starting",
                                       .severity = Severity::Warning,
                                       .title = StuckAwaiting.title,
                                       .text = StuckAwaiting.text,
                                       .next = "Diagnose it, or read the logs of its forks.",
                                       .proof = Detail::Logs};

// Tunnels. %1 is the command that connects to the sandbox's cluster.

inline constexpr Rule DevboxNotConnected{
    .id = "devbox-gone",
    .severity = Severity::Warning,
    .title = "Devbox gone",
    .text = "The devbox is not connected, and %n tunnel(s) need(s|) it",
    .next = "Run \"%1\" on the devbox. If it answers that it is already connected, run "
            "\"signadot local disconnect\" first.",
    .coversTunnels = true};
inline constexpr Rule DevboxLeaseRanOut{
    .id = "devbox-gone",
    .severity = Severity::Warning,
    .title = DevboxNotConnected.title,
    .text = "The devbox's lease ran out %2, and %n tunnel(s) need(s|) it",
    .next = DevboxNotConnected.next,
    .coversTunnels = true};
inline constexpr Rule TunnelDropped{
    .id = "tunnel-dropped",
    .severity = Severity::Warning,
    .title = "Tunnel dropped",
    .text = "Tunnel for %2 dropped %3",
    .next = "Run \"signadot local status\" on the devbox. If the tunnel stays down, run "
            "\"signadot local disconnect\", then \"%1\"."};
inline constexpr Rule TunnelNeverConnected{.id = "tunnel-never-connected",
                                           .severity = Severity::Warning,
                                           .title = "Tunnel never connected",
                                           .text = "Tunnel for %2 has never connected",
                                           .next = TunnelDropped.next};
inline constexpr Rule TunnelNotReported{
    .id = "tunnel-not-reported",
    .severity = Severity::Warning,
    .title = "Tunnel not reported",
    .text = "Tunnel for %2 is not reported",
    .next = "Run \"signadot local status\" on the devbox to see whether it is connected."};
inline constexpr Rule TunnelFlapping{.id = "tunnel-flapping",
                                     .severity = Severity::Warning,
                                     .title = "Tunnel keeps dropping",
                                     .text = "Tunnel for %1 dropped %n times in the last %2",
                                     .next = "Check the devbox's network, VPN and sleep settings.",
                                     .proof = Detail::Changes};

// Tests and jobs. Their counts carry no time, so nothing here says that a failure is recent.

inline constexpr Rule ChecksFailed{.id = "checks-failed",
                                   .severity = Severity::Warning,
                                   .title = "Failed checks",
                                   .text = "%1 of %2 recorded checks failed",
                                   .next = "Read the messages of the failed checks.",
                                   .proof = Detail::Tests};
inline constexpr Rule TestsFailed{.id = "tests-failed",
                                  .severity = Severity::Warning,
                                  .title = "Failed tests",
                                  .text = "%1 of %2 recorded test runs failed",
                                  .next = "Read why the runs failed.",
                                  .proof = Detail::Tests};
inline constexpr Rule JobsFailed{.id = "jobs-failed",
                                 .severity = Severity::Warning,
                                 .title = "Failed jobs",
                                 .text = "%1 of %2 recorded jobs failed",
                                 .next = "Read the exit code and the log of the failed jobs.",
                                 .proof = Detail::Jobs};
inline constexpr Rule RedDiffs{.id = "red-diffs",
                               .severity = Severity::Warning,
                               .title = "Red traffic diffs",
                               .text = "%1 of %2 recorded traffic diffs are red",
                               .next = "Check whether the change in behaviour is meant.",
                               .proof = Detail::Tests};

// Lifetime

inline constexpr Rule Expiring{
    .id = "expiring",
    .title = "About to be deleted",
    .text = "Will be deleted %1",
    .next = "To keep it, apply it again with a longer TTL, which counts from its creation or last "
            "update and not from now. Applying moves any tunnels to the caller's devbox."};
inline constexpr Rule Overdue{.id = "expiring",
                              .title = Expiring.title,
                              .text = "Was due to be deleted %1",
                              .next = Expiring.next};
inline constexpr Rule Forgotten{
    .id = "forgotten",
    .title = "No TTL and untouched",
    .text = "Has no TTL and has not been updated for %1",
    .next = "Delete it if nobody needs it, or apply it again with a TTL. Applying moves any "
            "tunnels to the caller's devbox."};

} // namespace sandscope::signadot::findings
