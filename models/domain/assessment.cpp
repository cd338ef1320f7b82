#include "models/domain/assessment.h"

#include "models/core/times.h"
#include "models/domain/sandboxfacts.h"

#include <algorithm>

namespace sandscope {
namespace {

constexpr Rule ProbeFailed{.id = "probe-failed",
                           .severity = Severity::Warning,
                           .title = "Probe failed",
                           .text = "%1 failed its probe twice at %2",
                           .next = "Read the probe's steps, then acquire a new sandbox.",
                           .proof = Detail::Probe};
constexpr Rule ProbeFailedEarlier{.id = "probe-failed",
                                  .severity = Severity::Warning,
                                  .title = "Failed when last probed",
                                  .text = "%1 failed when last probed, %2",
                                  .next = "Probe it again to see whether it has recovered.",
                                  .proof = Detail::Probe};
constexpr Rule ProbeUnreachable{.id = "probe-unreachable",
                                .title = "Unreachable from here",
                                .text = "%1 could not be reached from here at %2",
                                .next =
                                    "Check your network and proxy. The server itself may be fine.",
                                .proof = Detail::Probe};
constexpr Rule ProbeNeedsCredentials{.id = "probe-needs-credentials",
                                     .title = "Needs credentials",
                                     .text = "%1 asked for credentials at %2",
                                     .next = "Try it from your own client: a probe sends none.",
                                     .proof = Detail::Probe};
constexpr Rule ProbeNoTools{.id = "probe-no-tools",
                            .title = "No tools",
                            .text = "%1 answered at %2, with no tools",
                            .next = "Check whether your run expects tools from it.",
                            .proof = Detail::Probe};
constexpr Rule ProbeAnswered{.id = "probe-answered",
                             .title = "Answered its probe",
                             .text = "%1 answered at %2, with %3",
                             .next = "Compare its tools with those that your run expects.",
                             .proof = Detail::Probe};

const Rule &ruleOf(Probe::Outcome outcome)
{
    switch (outcome) {
    case Probe::Outcome::Answered:
        return ProbeAnswered;
    case Probe::Outcome::NoTools:
        return ProbeNoTools;
    case Probe::Outcome::NeedsCredentials:
        return ProbeNeedsCredentials;
    case Probe::Outcome::Unreachable:
        return ProbeUnreachable;
    case Probe::Outcome::Failed:
        break;
    }
    return ProbeFailed;
}

} // namespace

void assess(Entry &entry, const QDateTime &now)
{
    entry.findings.clear();
    entry.sandbox->facts->assess(entry, now);
    if (entry.findings.size() > 1)
        std::ranges::stable_sort(entry.findings, {}, &Finding::severity);
}

bool isExpiring(const Sandbox &sandbox, const QDateTime &now)
{
    return now.isValid() && sandbox.expires.isValid()
           && elapsed(now, sandbox.expires) < ExpiringWithin;
}

Finding probeFinding(const Part &server, const Probe &probe, const QDateTime &now)
{
    const bool isOld =
        now.isValid() && probe.time.isValid() && elapsed(probe.time, now) >= Probe::Lifetime;
    if (isOld && probe.outcome == Probe::Outcome::Failed) {
        return {.rule = &ProbeFailedEarlier,
                .arguments = {server.name, timeAgo(probe.time, now)},
                .partKey = server.key};
    }
    return {.rule = &ruleOf(probe.outcome),
            .arguments = {server.name, clockTime(probe.time), probe.summary()},
            .partKey = server.key};
}

} // namespace sandscope
