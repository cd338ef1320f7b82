#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"
#include "models/domain/assessment.h"
#include "models/domain/rules.h"

#include <algorithm>

using namespace std::chrono_literals;

namespace sandscope::rules {
namespace {

constexpr auto StuckAfter = 10min;
constexpr auto IdleAfter = std::chrono::days(14);
constexpr int FlappingFrom = 3;

using Evidence = Finding::Evidence;

bool isStarting(const Readiness &status)
{
    return status.reason != ResourceFailed
           && (status.progressing || status.reason.startsWith(u"Awaiting"));
}

/// "Lead: what the service said."
QString withMessage(const QString &lead, const Readiness &status)
{
    const QString message = clipped(oneLine(status.message), 400);
    return sentence(message.trimmed().isEmpty() ? lead : lead + ": " + message);
}

/// The resource that the message names or, failing that, the only one.
QString failedResource(const Sandbox &sandbox)
{
    QList<const Part *> resources;
    const Part *named = nullptr;
    for (const Part &part : sandbox.parts) {
        if (part.kind != Part::Kind::Resource)
            continue;
        resources.append(&part);
        if (sandbox.readiness->message.contains(part.name)
            && (!named || part.name.size() > named->name.size()))
            named = &part;
    }
    if (named)
        return named->key;
    return resources.size() == 1 ? resources.first()->key : QString();
}

Finding notReady(const Sandbox &sandbox)
{
    const Readiness &status = *sandbox.readiness;
    Finding finding{.severity = Severity::Error};
    if (status.reason == ResourceFailed) {
        finding.id = "resource-failed";
        finding.title = Tr::tr("A resource failed");
        finding.next = Tr::tr("Read the resource's log. This state is final, and deleting the "
                              "sandbox may need --force.");
        finding.partKey = failedResource(sandbox);
        finding.evidence = Evidence::Logs;
    } else if (status.reason == RoutingNotReady) {
        finding.id = "routing-not-ready";
        finding.title = Tr::tr("Routing is not ready");
        finding.next = Tr::tr("Restart the baseline deployment so that it gets the DevMesh "
                              "sidecar. With Istio ambient, check its VirtualService and that "
                              "Istio is on in the operator.");
        finding.evidence = Evidence::Mesh;
    } else {
        finding.id = "not-ready";
        finding.title = status.reason.isEmpty() ? Tr::tr("Not ready, with no reason given")
                                                : clipped(oneLine(status.reason), 100);
        finding.next = Tr::tr("Read the logs of its forks, or ask for an explanation.");
        finding.evidence = Evidence::Logs;
    }
    finding.text = withMessage(finding.title, status);
    return finding;
}

Finding starting(const Sandbox &sandbox, const QDateTime &now)
{
    const Readiness &status = *sandbox.readiness;
    const QDateTime since = sandbox.updated.isValid() ? sandbox.updated : sandbox.created;
    if (now.isValid() && since.isValid() && elapsed(since, now) >= StuckAfter) {
        return {.id = "stuck-starting",
                .severity = Severity::Warning,
                .title = Tr::tr("Stuck while starting"),
                .text = withMessage(Tr::tr("Still starting %1 after its last update")
                                        .arg(spanText(elapsed(since, now))),
                                    status),
                .next = Tr::tr("Check that the cluster's operator is running and can reach "
                               "Signadot.")};
    }
    Finding finding{.id = "starting",
                    .title = Tr::tr("Starting"),
                    .next = Tr::tr("Wait: this usually takes less than a minute.")};
    if (status.reason == u"AwaitingClusterSync") {
        finding.id = "awaiting-cluster-sync";
        finding.text = Tr::tr("Waiting for the cluster to pick it up.");
    } else if (status.reason == u"AwaitingUpdateSync") {
        finding.id = "awaiting-update-sync";
        finding.text = Tr::tr("Waiting for the cluster to apply an update.");
    } else {
        finding.text = withMessage(joined({finding.title, oneLine(status.reason)}, ", "), status);
    }
    return finding;
}

QString reconnectAdvice()
{
    return Tr::tr("Run \"signadot local connect\" on the devbox.");
}

std::optional<Finding> deadDevbox(const Sandbox &sandbox, const QDateTime &now)
{
    const std::optional<DevboxConnection> &connection = sandbox.readiness->connection;
    const auto first = std::ranges::find_if(sandbox.parts, &Part::hasTunnel);
    if (!connection || first == sandbox.parts.end())
        return std::nullopt;
    QString lead = Tr::tr("The devbox is not connected");
    if (connection->session) {
        const QDateTime &until = connection->session->validUntil;
        if (!now.isValid() || !until.isValid() || until >= now)
            return std::nullopt;
        lead = Tr::tr("The devbox's lease ran out %1").arg(relativeTime(until, now));
    }
    const qsizetype tunnels = std::ranges::count_if(sandbox.parts, &Part::hasTunnel);
    return Finding{.id = "devbox-gone",
                   .severity = Severity::Warning,
                   .title = Tr::tr("Devbox gone"),
                   .text =
                       Tr::tr("%1, and %n tunnel(s) need(s|) it.", nullptr, int(tunnels)).arg(lead),
                   .next = reconnectAdvice(),
                   .partKey = first->key,
                   .coversTunnels = true};
}

std::optional<Finding> brokenTunnel(const Part &part, const QDateTime &now)
{
    if (!part.hasTunnel() || part.tunnel.state == Tunnel::State::Connected)
        return std::nullopt;
    Finding finding{.severity = Severity::Warning, .next = reconnectAdvice(), .partKey = part.key};
    if (part.tunnel.state == Tunnel::State::Dropped) {
        const QDateTime &since = part.tunnel.lastConnected;
        finding.id = "tunnel-dropped";
        finding.title = Tr::tr("Tunnel dropped");
        finding.text = Tr::tr("Tunnel for %1 dropped %2.")
                           .arg(part.name, now.isValid() ? relativeTime(since, now)
                                                         : Tr::tr("at %1").arg(isoTime(since)));
    } else if (part.tunnel.state == Tunnel::State::NeverConnected) {
        finding.id = "tunnel-never-connected";
        finding.title = Tr::tr("Tunnel never connected");
        finding.text = Tr::tr("Tunnel for %1 has never connected.").arg(part.name);
    } else {
        finding.id = "tunnel-not-reported";
        finding.title = Tr::tr("Tunnel not reported");
        finding.text = Tr::tr("Tunnel for %1 is not reported.").arg(part.name);
        finding.next = Tr::tr("Run \"signadot local status\" on the devbox to see whether it is "
                              "connected.");
    }
    return finding;
}

void addTunnelFindings(Entry &entry, const QDateTime &now)
{
    const Sandbox &sandbox = *entry.sandbox;
    if (const std::optional<Finding> finding = deadDevbox(sandbox, now)) {
        entry.findings.append(*finding);
        return;
    }
    for (const Part &part : sandbox.parts) {
        // Until a sandbox is ready, nobody expects its tunnels to be up.
        if (!sandbox.readiness->ready && part.tunnel.state != Tunnel::State::Dropped)
            continue;
        if (const std::optional<Finding> finding = brokenTunnel(part, now))
            entry.findings.append(*finding);
    }
}

void addRunFindings(Entry &entry)
{
    const Readiness &status = *entry.sandbox->readiness;
    const auto add = [&entry](const Tally &tally, QStringView phase, Finding finding) {
        finding.severity = Severity::Warning;
        finding.text = finding.text.arg(tally.of(phase)).arg(tally.total());
        entry.findings.append(finding);
    };
    // The counts carry no time, so the wording does not say that a failure is recent.
    if (status.checks.of(u"failed") > 0) {
        add(status.checks, u"failed",
            {.id = "checks-failed",
             .title = Tr::tr("Failed checks"),
             .text = Tr::tr("%1 of %2 recorded checks failed."),
             .next = Tr::tr("Read the messages of the failed checks."),
             .evidence = Evidence::Tests});
    }
    if (status.tests.of(u"failed") > 0) {
        add(status.tests, u"failed",
            {.id = "tests-failed",
             .title = Tr::tr("Failed tests"),
             .text = Tr::tr("%1 of %2 recorded test runs failed."),
             .next = Tr::tr("Read why the runs failed."),
             .evidence = Evidence::Tests});
    }
    if (status.jobs.of(u"failed") > 0) {
        add(status.jobs, u"failed",
            {.id = "jobs-failed",
             .title = Tr::tr("Failed jobs"),
             .text = Tr::tr("%1 of %2 recorded jobs failed."),
             .next = Tr::tr("Read the exit code and the log of the failed jobs."),
             .evidence = Evidence::Jobs});
    }
    if (status.diffs.of(u"red") > 0) {
        add(status.diffs, u"red",
            {.id = "red-diffs",
             .title = Tr::tr("Red traffic diffs"),
             .text = Tr::tr("%1 of %2 recorded traffic diffs are red."),
             .next = Tr::tr("Check whether the change in behaviour is meant."),
             .evidence = Evidence::Tests});
    }
}

void addFlappingFindings(Entry &entry)
{
    if (entry.drops.size() < FlappingFrom)
        return;
    for (const Part &part : entry.sandbox->parts) {
        const qsizetype drops = std::ranges::count(entry.drops, part.key, &TunnelDrop::partKey);
        if (drops < FlappingFrom)
            continue;
        entry.findings.append(
            {.id = "tunnel-flapping",
             .severity = Severity::Warning,
             .title = Tr::tr("Tunnel keeps dropping"),
             .text = Tr::tr("Tunnel for %1 dropped %2 times in the last %3.")
                         .arg(part.name, QString::number(drops), spanText(FlappingWithin)),
             .next = Tr::tr("Check the devbox's network, VPN and sleep settings."),
             .partKey = part.key,
             .evidence = Evidence::Changes});
    }
}

void addLifetimeFindings(Entry &entry, const QDateTime &now)
{
    const Sandbox &sandbox = *entry.sandbox;
    if (isExpiring(sandbox, now)) {
        const QString when = relativeTime(sandbox.expires(), now);
        entry.findings.append(
            {.id = "expiring",
             .title = Tr::tr("About to be deleted"),
             .text = sandbox.expires() > now ? Tr::tr("Will be deleted %1.").arg(when)
                                             : Tr::tr("Was due to be deleted %1.").arg(when),
             .next = Tr::tr("Apply it again with a longer TTL if you still need it.")});
    }
    const QDateTime touched = sandbox.updated.isValid() ? sandbox.updated : sandbox.created;
    if (sandbox.ttl.isEmpty() && !sandbox.expires().isValid() && now.isValid() && touched.isValid()
        && elapsed(touched, now) >= IdleAfter) {
        entry.findings.append({.id = "forgotten",
                               .title = Tr::tr("No TTL and untouched"),
                               .text = Tr::tr("Has no TTL and has not been updated for %1.")
                                           .arg(spanText(elapsed(touched, now))),
                               .next = Tr::tr("Delete it if nobody needs it, or give it a TTL.")});
    }
}

} // namespace

void assessReadiness(Entry &entry, const QDateTime &now)
{
    const Sandbox &sandbox = *entry.sandbox;
    if (!sandbox.readiness) {
        entry.health = Health::Unknown;
        entry.findings.append({.id = "status-unknown",
                               .title = Tr::tr("No status"),
                               .text = Tr::tr("The reply holds no status."),
                               .next = Tr::tr("Look at the raw reply.")});
        return;
    }
    if (sandbox.readiness->ready) {
        addTunnelFindings(entry, now);
        addRunFindings(entry);
        entry.health = entry.findings.isEmpty() ? Health::Ok : Health::Degraded;
    } else if (isStarting(*sandbox.readiness)) {
        entry.health = Health::Starting;
        entry.findings.append(starting(sandbox, now));
    } else {
        entry.health = Health::Failed;
        entry.findings.append(notReady(sandbox));
        addTunnelFindings(entry, now);
        addRunFindings(entry);
    }
    addFlappingFindings(entry);
    addLifetimeFindings(entry, now);
}

} // namespace sandscope::rules
