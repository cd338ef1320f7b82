#include "app/providers/klavis/rules.h"

#include "models/core/times.h"
#include "models/domain/assessment.h"

#include <QMap>

namespace sandscope::klavis {
namespace {

/// Two alike can be chance.
constexpr int SharedFrom = 3;

constexpr Rule SandboxError{
    .id = "sandbox-error",
    .severity = Severity::Error,
    .title = "Sandbox in error",
    .text = "The sandbox is in error",
    .next = "Klavis gives no cause. Probe its servers, or release it and acquire a new one.",
    .proof = Detail::Probe};
constexpr Rule ServerError{.id = "server-error",
                           .severity = Severity::Warning,
                           .title = "%1 in error",
                           .text = "Server %1 is in error",
                           .next = "Klavis gives no cause. Probe the server to see if it answers.",
                           .proof = Detail::Probe};
constexpr Rule SharedServerError{.id = "shared-server-error",
                                 .title = "Shared server error",
                                 .text = "%1 is in error in %2 of %n sandbox(es)",
                                 .next = "Suspect this type of server before this machine."};
constexpr Rule NoStatus{.id = "status-unknown",
                        .title = "No status",
                        .text = "The reply holds no status",
                        .next = "Probe its servers to see if they answer.",
                        .proof = Detail::Probe};
constexpr Rule UnknownStatus{.id = "status-unknown",
                             .title = NoStatus.title,
                             .text = "Sandscope does not know the status \"%1\"",
                             .next = NoStatus.next,
                             .proof = Detail::Probe};
constexpr Rule NoServers{.id = "no-servers",
                         .severity = Severity::Warning,
                         .title = "No servers",
                         .text = "It lists no servers",
                         .next = "Release it and acquire a new one."};
constexpr Rule ProbablyLeaked{.id = "probably-leaked",
                              .severity = Severity::Warning,
                              .title = "Probably leaked",
                              .text = "Occupied for %1, and probably leaked",
                              .next = "If no run is using it, release it."};

void addServerFindings(Entry &entry, const QDateTime &now)
{
    for (const Part &part : entry.sandbox->parts) {
        // A hosted sandbox and its one server share their status, which is reported once.
        if (!entry.sandbox->hosted && part.server().health == Health::Failed)
            entry.findings.append(
                {.rule = &ServerError, .arguments = {part.name}, .partKey = part.key});
    }
    addProbeFindings(entry, now);
}

void addLeaseFindings(Entry &entry, const Facts &facts, const QDateTime &now)
{
    const Sandbox &sandbox = *entry.sandbox;
    if (sandbox.parts.isEmpty())
        entry.findings.append({&NoServers});
    if (facts.leaseStatus() == u"occupied" && now.isValid() && sandbox.since().isValid()
        && elapsed(sandbox.since(), now) > entry.source->leakAfter)
        entry.findings.append({&ProbablyLeaked, {spanText(elapsed(sandbox.since(), now))}});
}

} // namespace

void assessSandbox(Entry &entry, const Facts &facts, const QDateTime &now)
{
    entry.health = leaseHealth(facts.leaseStatus());
    entry.status = leaseTitle(facts.leaseStatus());
    if (entry.health == Health::Failed)
        entry.findings.append({&SandboxError});
    else if (facts.leaseStatus().isEmpty())
        entry.findings.append({&NoStatus});
    else if (entry.health == Health::Unknown)
        entry.findings.append({&UnknownStatus, {entry.status}});

    addServerFindings(entry, now);
    if (entry.health != Health::Failed && entry.isProblem())
        entry.health = Health::Degraded;
    addLeaseFindings(entry, facts, now);
}

void addSharedServerErrors(QList<Entry> &entries)
{
    struct Namesakes
    {
        int total = 0;
        QList<std::pair<Entry *, QString>> failing; ///< With the key of the part.
    };
    QMap<QString, Namesakes> byName;
    for (Entry &entry : entries) {
        for (const Part &part : entry.sandbox->parts) {
            Namesakes &namesakes = byName[part.name];
            ++namesakes.total;
            if (part.server().health == Health::Failed)
                namesakes.failing.append({&entry, part.key});
        }
    }
    for (const auto &[name, namesakes] : std::as_const(byName).asKeyValueRange()) {
        if (namesakes.failing.size() < SharedFrom)
            continue;
        for (const auto &[entry, partKey] : namesakes.failing) {
            entry->findings.append({.rule = &SharedServerError,
                                    .arguments = {name, QString::number(namesakes.failing.size())},
                                    .count = namesakes.total,
                                    .partKey = partKey});
        }
    }
}

} // namespace sandscope::klavis
