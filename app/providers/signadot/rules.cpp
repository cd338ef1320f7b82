#include "app/providers/signadot/rules.h"

#include "app/providers/signadot/findings.h"
#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"
#include "models/domain/assessment.h"

#include <algorithm>

using namespace std::chrono_literals;

namespace sandscope::signadot {
namespace {

constexpr auto NewFor = 5min;
constexpr auto StuckAfter = 10min;
constexpr auto ForgottenAfter = std::chrono::days(14);
constexpr int FlappingFrom = 3;
/// Two alike can be chance.
constexpr int SharedFrom = 3;

bool isAwaiting(const Readiness &status)
{
    return status.reason.startsWith(u"Awaiting");
}

bool isStarting(const Readiness &status)
{
    return status.reason != ResourceFailed && (status.progressing || isAwaiting(status));
}

QString shortReason(const Readiness &status)
{
    return clipped(oneLine(status.reason), 100);
}

QString shortMessage(const Readiness &status)
{
    return clipped(oneLine(status.message), 400).trimmed();
}

/// Absent when either time is not known.
std::optional<std::chrono::seconds> sinceLastUpdate(const Sandbox &sandbox, const QDateTime &now)
{
    const QDateTime since = sandbox.updated.isValid() ? sandbox.updated : sandbox.created;
    return now.isValid() && since.isValid() ? std::optional(elapsed(since, now)) : std::nullopt;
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
        if (sandbox.message.contains(part.name)
            && (!named || part.name.size() > named->name.size()))
            named = &part;
    }
    if (named)
        return named->key;
    return resources.size() == 1 ? resources.first()->key : QString();
}

Finding notReady(const Sandbox &sandbox, const Readiness &status, const QDateTime &now)
{
    Finding finding{.quote = shortMessage(status)};
    if (status.reason == ResourceFailed) {
        finding.rule = &findings::ResourceFailed;
        finding.partKey = failedResource(sandbox);
    } else if (status.reason == RoutingNotReady) {
        finding.rule = &findings::RoutingNotReady;
    } else if (status.reason == ForksNotReady) {
        const bool mayBeNew = sinceLastUpdate(sandbox, now).value_or(0s) < NewFor;
        finding.rule = mayBeNew ? &findings::NewForkNotReady : &findings::ForkNotReady;
    } else if (status.reason.isEmpty()) {
        finding.rule = &findings::NotReadyWithNoReason;
    } else {
        finding.rule = &findings::NotReady;
        finding.arguments = {shortReason(status)};
    }
    return finding;
}

Finding starting(const Sandbox &sandbox, const Readiness &status, const QDateTime &now)
{
    if (const auto span = sinceLastUpdate(sandbox, now).value_or(0s); span >= StuckAfter) {
        if (isAwaiting(status))
            return {&findings::StuckAwaiting, {spanText(span)}, -1, shortMessage(status)};
        return {.rule = &findings::StuckProgressing,
                .arguments = {spanText(span)},
                .quote = joined({shortReason(status), shortMessage(status)}, ", ")};
    }
    if (status.reason == u"AwaitingClusterSync")
        return {&findings::AwaitingClusterSync};
    if (status.reason == u"AwaitingUpdateSync")
        return {&findings::AwaitingUpdateSync};
    return {.rule = status.reason.isEmpty() ? &findings::Starting : &findings::StartingWithReason,
            .arguments = {shortReason(status)},
            .quote = shortMessage(status)};
}

// The CLI needs the cluster whenever its configuration has more than one.
QString connectCommand(const Sandbox &sandbox)
{
    const QString command = "signadot local connect";
    return sandbox.cluster.isEmpty() ? command
                                     : command + " --cluster " + shellQuoted(sandbox.cluster);
}

std::optional<Finding> deadDevbox(const Sandbox &sandbox, const Readiness &status,
                                  const QDateTime &now)
{
    const auto first = std::ranges::find_if(sandbox.parts, &Part::hasTunnel);
    if (!status.connection || first == sandbox.parts.end())
        return std::nullopt;

    const std::optional<DevboxSession> &session = status.connection->session;
    const QDateTime until = session ? session->validUntil : QDateTime();
    if (session && (!now.isValid() || !until.isValid() || until >= now))
        return std::nullopt;
    return Finding{.rule = session ? &findings::DevboxLeaseRanOut : &findings::DevboxNotConnected,
                   .arguments = {connectCommand(sandbox), timeAgo(until, now)},
                   .count = int(std::ranges::count_if(sandbox.parts, &Part::hasTunnel)),
                   .partKey = first->key};
}

Finding brokenTunnel(const Sandbox &sandbox, const Part &part, const QDateTime &now)
{
    Finding finding{.rule = &findings::TunnelNotReported,
                    .arguments = {connectCommand(sandbox), part.name},
                    .partKey = part.key};
    if (part.tunnel.state == Tunnel::State::Dropped) {
        const QDateTime &since = part.tunnel.lastConnected;
        finding.rule = &findings::TunnelDropped;
        finding.arguments << (now.isValid() ? timeAgo(since, now)
                                            : Tr::tr("at %1").arg(isoTime(since)));
    } else if (part.tunnel.state == Tunnel::State::NeverConnected) {
        finding.rule = &findings::TunnelNeverConnected;
    }
    return finding;
}

void addTunnelFindings(Entry &entry, const Readiness &status, const QDateTime &now)
{
    const Sandbox &sandbox = *entry.sandbox;
    if (const std::optional<Finding> finding = deadDevbox(sandbox, status, now)) {
        entry.findings.append(*finding);
        return;
    }
    for (const Part &part : sandbox.parts) {
        if (!part.hasTunnel() || part.tunnel.state == Tunnel::State::Connected)
            continue;
        // Until a sandbox is ready, nobody expects its tunnels to be up.
        if (status.ready || part.tunnel.state == Tunnel::State::Dropped)
            entry.findings.append(brokenTunnel(sandbox, part, now));
    }
}

void addRunFindings(Entry &entry, const Readiness &status)
{
    const auto add = [&entry](const Rule &rule, const Tally &tally, QStringView phase) {
        if (const qint64 count = tally.of(phase); count > 0)
            entry.findings.append(
                {&rule, {QString::number(count), QString::number(tally.total())}});
    };
    add(findings::ChecksFailed, status.checks, u"failed");
    add(findings::TestsFailed, status.tests, u"failed");
    add(findings::JobsFailed, status.jobs, u"failed");
    add(findings::RedDiffs, status.diffs, u"red");
}

void addFlappingFindings(Entry &entry)
{
    if (entry.drops.size() < FlappingFrom)
        return;
    for (const Part &part : entry.sandbox->parts) {
        const qsizetype drops = std::ranges::count(entry.drops, part.key, &TunnelDrop::partKey);
        if (drops >= FlappingFrom) {
            entry.findings.append({.rule = &findings::TunnelFlapping,
                                   .arguments = {part.name, spanText(FlappingWithin)},
                                   .count = int(drops),
                                   .partKey = part.key});
        }
    }
}

void addLifetimeFindings(Entry &entry, const Facts &facts, const QDateTime &now)
{
    const Sandbox &sandbox = *entry.sandbox;
    if (isExpiring(sandbox, now)) {
        entry.findings.append({sandbox.expires > now ? &findings::Expiring : &findings::Overdue,
                               {relativeTime(sandbox.expires, now)}});
    }
    const std::chrono::seconds untouched = sinceLastUpdate(sandbox, now).value_or(0s);
    if (facts.ttl.isEmpty() && !sandbox.expires.isValid() && untouched >= ForgottenAfter)
        entry.findings.append({&findings::Forgotten, {spanText(untouched)}});
}

} // namespace

void assessSandbox(Entry &entry, const Facts &facts, const QDateTime &now)
{
    if (!facts.readiness) {
        entry.health = Health::Unknown;
        entry.findings.append({&findings::NoStatus});
        return;
    }

    const Readiness &status = *facts.readiness;
    if (status.ready) {
        addTunnelFindings(entry, status, now);
        addRunFindings(entry, status);
        entry.health = entry.findings.isEmpty() ? Health::Ok : Health::Degraded;
        static const QString ready = Tr::tr("Ready");
        entry.status = ready;
    } else if (isStarting(status)) {
        entry.health = Health::Starting;
        entry.findings.append(starting(*entry.sandbox, status, now));
    } else {
        entry.health = Health::Failed;
        entry.status = status.reason == ResourceFailed ? Tr::tr("Failed") : Tr::tr("Not ready");
        entry.findings.append(notReady(*entry.sandbox, status, now));
        addTunnelFindings(entry, status, now);
        addRunFindings(entry, status);
    }
    addFlappingFindings(entry);
    addLifetimeFindings(entry, facts, now);
}

void addSharedReasons(QList<Entry> &entries)
{
    QHash<std::pair<QString, QString>, QList<Entry *>> byClusterAndReason;
    for (Entry &entry : entries) {
        const Sandbox &sandbox = *entry.sandbox;
        const std::optional<Readiness> &status = factsOf(sandbox).readiness;
        if (status && !status->ready && entry.isProblem() && !status->reason.isEmpty()
            && !sandbox.cluster.isEmpty())
            byClusterAndReason[{sandbox.cluster, status->reason}].append(&entry);
    }
    for (const QList<Entry *> &alike : std::as_const(byClusterAndReason)) {
        if (alike.size() < SharedFrom)
            continue;
        const Finding finding{
            &findings::SharedReason, {alike.first()->sandbox->cluster}, int(alike.size())};
        for (Entry *entry : alike)
            entry->findings.append(finding);
    }
}

} // namespace sandscope::signadot
