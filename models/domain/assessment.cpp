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
constexpr Rule MachineDown{.id = "machine-down",
                           .severity = Severity::Warning,
                           .title = "Machine down",
                           .text = "All %n server(s) failed at %1",
                           .next = "Release it and acquire a new one.",
                           .proof = Detail::Probe};
constexpr Rule MachineDownEarlier{.id = MachineDown.id,
                                  .severity = Severity::Warning,
                                  .title = ProbeFailedEarlier.title,
                                  .text = "All %n server(s) failed when last probed, %1",
                                  .next = ProbeFailedEarlier.next,
                                  .proof = Detail::Probe};
constexpr Rule ToolsMissing{
    .id = "tools-missing",
    .severity = Severity::Warning,
    .title = "%1 lacks tools",
    .text = "%1 lacks %n tool(s): %2",
    .next = "Acquire a new sandbox: a run that needs them fails here, whatever the model does.",
    .proof = Detail::Probe};
constexpr Rule AllToolsMissing{.id = ToolsMissing.id,
                               .severity = Severity::Warning,
                               .title = "%1 has no tools",
                               .text = "%1 answers, but has no tools",
                               .next = ToolsMissing.next,
                               .proof = Detail::Probe};
constexpr Rule ToolsChanged{.id = ToolsMissing.id,
                            .severity = Severity::Warning,
                            .title = "%1 has changed tools",
                            .text = "In %1, the input schema of %n tool(s) has changed: %2",
                            .next = "If the change is meant, save the tool lists again.",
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

bool isOld(const Probe &probe, const QDateTime &now)
{
    return now.isValid() && probe.time.isValid() && elapsed(probe.time, now) >= Probe::Lifetime;
}

Finding probeFinding(const Part &server, const Probe &probe, const QDateTime &now)
{
    const bool failed = probe.outcome == Probe::Outcome::Failed;
    const bool earlier = failed && isOld(probe, now);
    return {.rule = earlier ? &ProbeFailedEarlier : &ruleOf(probe.outcome),
            .arguments = {server.name, earlier ? timeAgo(probe.time, now) : clockTime(probe.time),
                          probe.summary()},
            .quote = failed ? probe.detail : QString(),
            .partKey = server.key};
}

Finding machineFinding(const Entry &entry, const QDateTime &now)
{
    const Probe &probe = commonestFailure(entry);
    const bool earlier = isOld(probe, now);
    return {.rule = earlier ? &MachineDownEarlier : &MachineDown,
            .arguments = {earlier ? timeAgo(probe.time, now) : clockTime(probe.time)},
            .count = int(entry.sandbox->parts.size()),
            .quote = probe.detail};
}

void addToolFindings(Entry &entry, const Part &server, const Probe &probe)
{
    constexpr qsizetype MostNames = 100;
    const auto add = [&](const Rule &rule, const QStringList &tools) {
        const QString more = tools.size() > MostNames ? QStringLiteral(", …") : QString();
        entry.findings.append(
            {.rule = &rule,
             .arguments = {server.name, tools.mid(0, MostNames).join(u", ") + more},
             .count = int(tools.size()),
             .partKey = server.key});
    };
    if (!probe.missingTools.isEmpty())
        add(ToolsMissing, probe.missingTools);
    else if (probe.outcome == Probe::Outcome::NoTools)
        add(AllToolsMissing, {});
    if (!probe.changedTools.isEmpty())
        add(ToolsChanged, probe.changedTools);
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

bool isMachineDown(const Entry &entry)
{
    const auto failed = [&entry](const Part &part) {
        const ProbePtr probe = entry.probes.value(part.key);
        return probe && probe->outcome == Probe::Outcome::Failed;
    };
    return !entry.sandbox->hosted && !entry.probes.isEmpty()
           && std::ranges::all_of(entry.sandbox->parts, failed);
}

const Probe &commonestFailure(const Entry &entry)
{
    QHash<QString, int> counts;
    const Probe *commonest = entry.probes.value(entry.sandbox->parts.first().key).get();
    for (const Part &part : entry.sandbox->parts) {
        const Probe *probe = entry.probes.value(part.key).get();
        const int count = ++counts[probe->detail];
        if (count > counts.value(commonest->detail))
            commonest = probe;
    }
    return *commonest;
}

void addProbeFindings(Entry &entry, const QDateTime &now)
{
    if (entry.sandbox->parts.size() > 1 && isMachineDown(entry)) {
        entry.findings.prepend(machineFinding(entry, now));
        return;
    }
    for (const Part &part : entry.sandbox->parts) {
        if (const ProbePtr probe = entry.probes.value(part.key)) {
            addToolFindings(entry, part, *probe);
            entry.findings.append(probeFinding(part, *probe, now));
        }
    }
}

} // namespace sandscope
