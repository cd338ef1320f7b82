#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"
#include "models/domain/rules.h"

namespace sandscope::rules {
namespace {

/// The longest TTL that can be asked for, short of none at all.
constexpr std::chrono::hours LeakedAfter{24};

Finding probeFinding(const Part &part, const Probe &probe)
{
    Finding finding{
        .title = probe.summary(), .partKey = part.key, .evidence = Finding::Evidence::Probe};
    const QString when = clockTime(probe.time);
    switch (probe.outcome) {
    case Probe::Outcome::Failed:
        finding.id = "probe-failed";
        finding.severity = Severity::Warning;
        finding.text = Tr::tr("%1 failed its probe twice at %2.").arg(part.name, when);
        finding.next = Tr::tr("Read the probe's steps, then acquire a new sandbox.");
        break;
    case Probe::Outcome::Unreachable:
        finding.id = "probe-unreachable";
        finding.text = Tr::tr("%1 could not be reached from here at %2.").arg(part.name, when);
        finding.next = Tr::tr("Check your network and proxy. The server itself may be fine.");
        break;
    case Probe::Outcome::NeedsCredentials:
        finding.id = "probe-needs-credentials";
        finding.text = Tr::tr("%1 asked for credentials at %2.").arg(part.name, when);
        finding.next = Tr::tr("Try it from your own client: a probe sends none.");
        break;
    case Probe::Outcome::NoTools:
        finding.id = "probe-no-tools";
        finding.text = Tr::tr("%1 answered at %2, with no tools.").arg(part.name, when);
        finding.next = Tr::tr("Check whether your run expects tools from it.");
        break;
    case Probe::Outcome::Answered:
        finding.id = "probe-answered";
        finding.title = Tr::tr("Answered its probe");
        finding.text = Tr::tr("%1 answered at %2, with %3.").arg(part.name, when, probe.summary());
        finding.next = Tr::tr("Compare its tools with those that your run expects.");
        break;
    }
    return finding;
}

void addServerFindings(Entry &entry)
{
    for (const Part &part : entry.sandbox->parts) {
        // A hosted sandbox and its one server share their status, which is reported once.
        if (entry.sandbox->kind == Sandbox::Kind::Machine
            && leaseHealth(part.server().status) == Health::Failed) {
            entry.findings.append(
                {.id = "server-error",
                 .severity = Severity::Warning,
                 .title = Tr::tr("%1 in error").arg(part.name),
                 .text = Tr::tr("Server %1 is in error.").arg(part.name),
                 .next = Tr::tr("Klavis gives no cause. Probe the server to see if it answers."),
                 .partKey = part.key,
                 .evidence = Finding::Evidence::Probe});
        }
        if (const ProbePtr probe = entry.probes.value(part.key))
            entry.findings.append(probeFinding(part, *probe));
    }
}

void addMachineFindings(Entry &entry, const QDateTime &now)
{
    const Sandbox &sandbox = *entry.sandbox;
    if (sandbox.parts.isEmpty()) {
        entry.findings.append({.id = "no-servers",
                               .severity = Severity::Warning,
                               .title = Tr::tr("No servers"),
                               .text = Tr::tr("It lists no servers."),
                               .next = Tr::tr("Release it and acquire a new one.")});
    }
    if (sandbox.leaseStatus == u"occupied" && now.isValid() && sandbox.created.isValid()
        && elapsed(sandbox.created, now) > LeakedAfter) {
        entry.findings.append({.id = "probably-leaked",
                               .severity = Severity::Warning,
                               .title = Tr::tr("Probably leaked"),
                               .text = Tr::tr("Occupied for %1, and probably leaked.")
                                           .arg(spanText(elapsed(sandbox.created, now))),
                               .next = Tr::tr("If no run is using it, release it.")});
    }
}

} // namespace

Health leaseHealth(const QString &status)
{
    if (status == u"idle" || status == u"occupied")
        return Health::Ok;
    return status == u"error" ? Health::Failed : Health::Unknown;
}

void assessLease(Entry &entry, const QDateTime &now)
{
    const Sandbox &sandbox = *entry.sandbox;
    entry.health = leaseHealth(sandbox.leaseStatus);
    if (entry.health == Health::Failed) {
        entry.findings.append(
            {.id = "sandbox-error",
             .severity = Severity::Error,
             .title = Tr::tr("Sandbox in error"),
             .text = Tr::tr("The sandbox is in error."),
             .next = Tr::tr("Klavis gives no cause. Probe its servers, or release it and acquire "
                            "a new one."),
             .evidence = Finding::Evidence::Probe});
    } else if (entry.health == Health::Unknown) {
        entry.findings.append({.id = "status-unknown",
                               .title = Tr::tr("No status"),
                               .text = sandbox.leaseStatus.isEmpty()
                                           ? Tr::tr("The reply holds no status.")
                                           : Tr::tr("Sandscope does not know the status \"%1\".")
                                                 .arg(clipped(oneLine(sandbox.leaseStatus), 60)),
                               .next = Tr::tr("Probe its servers to see if they answer."),
                               .evidence = Finding::Evidence::Probe});
    }
    addServerFindings(entry);
    if (entry.health != Health::Failed && entry.isProblem())
        entry.health = Health::Degraded;
    if (sandbox.kind == Sandbox::Kind::Machine)
        addMachineFindings(entry, now);
}

} // namespace sandscope::rules
