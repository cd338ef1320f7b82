#include "models/diagnosis/servercauses.h"

#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"
#include "models/diagnosis/findingcause.h"
#include "models/diagnosis/quote.h"
#include "models/domain/assessment.h"

#include <algorithm>

namespace sandscope {
namespace {

constexpr qsizetype MostQuoted = 8;

const Finding *firstFinding(const Entry &entry, const QString &id)
{
    const auto found = std::ranges::find(entry.findings, id, &Finding::id);
    return found == entry.findings.end() ? nullptr : &*found;
}

Evidence evidenceOf(const QString &text, const Probe &probe, const QString &partKey)
{
    return {.source = Evidence::Source::Probe,
            .text = quotedLine(Tr::tr("%1 (probed %2)").arg(text, exactTime(probe.time))),
            .partKey = partKey};
}

/// The reply without the full stop that made it a sentence.
QString replyOf(const Probe &probe)
{
    return probe.detail.endsWith(u'.') ? probe.detail.chopped(1) : probe.detail;
}

/// A line for each different reply, with the servers that gave it. The commonest comes first.
QList<Evidence> failures(const Entry &entry)
{
    QList<QList<const Part *>> groups;
    QHash<QString, qsizetype> groupByReply;
    for (const Part &part : entry.sandbox->parts) {
        const ProbePtr probe = entry.probes.value(part.key);
        if (!probe || probe->outcome != Probe::Outcome::Failed)
            continue;
        if (!groupByReply.contains(probe->detail)) {
            groupByReply.insert(probe->detail, groups.size());
            groups.emplaceBack();
        }
        groups[groupByReply.value(probe->detail)].append(&part);
    }
    std::ranges::stable_sort(groups, std::greater(), &QList<const Part *>::size);
    QList<Evidence> lines;
    for (const QList<const Part *> &group : groups.mid(0, MostQuoted)) {
        QStringList names;
        for (const Part *part : group)
            names.append(part->name);
        const Probe &probe = *entry.probes.value(group.first()->key);
        lines.append(
            evidenceOf(Tr::tr("%1, from %2").arg(replyOf(probe), clipped(names.join(u", "), 120)),
                       probe, group.first()->key));
    }
    return lines;
}

QList<Evidence> toolFaults(const Entry &entry)
{
    QList<Evidence> lines;
    for (const Finding &finding : entry.findings) {
        if (finding.id() == u"tools-missing" && lines.size() < MostQuoted) {
            lines.append(evidenceOf(finding.text().chopped(1), *entry.probes.value(finding.partKey),
                                    finding.partKey));
        }
    }
    return lines;
}

Cause machineCause(const Entry &entry)
{
    const QString reply = replyOf(commonestFailure(entry));
    const Finding *finding = firstFinding(entry, "machine-down");
    Cause cause = causeOfFinding(entry, finding ? *finding : *firstFinding(entry, "probe-failed"));
    cause.id = "machine-down";
    cause.title = withGist(Tr::tr("Machine down"), reply, LongestGistInTitle);
    cause.signature = signatureOf(reply, {entry.sandbox->name});
    return cause;
}

std::optional<Cause> probedCause(const Entry &entry, const QList<Evidence> &failures)
{
    if (isMachineDown(entry))
        return machineCause(entry);
    if (!failures.isEmpty()) {
        const QString &key = failures.first().partKey;
        const auto finding = std::ranges::find_if(entry.findings, [&key](const Finding &any) {
            return any.partKey == key && any.id() == u"probe-failed";
        });
        Cause cause = causeOfFinding(entry, *finding);
        const QString reply = replyOf(*entry.probes.value(key));
        cause.title = withGist(Tr::tr("%1 fails").arg(cause.part), reply, LongestGistInTitle);
        cause.signature = cause.part + u' ' + signatureOf(reply, {entry.sandbox->name});
        return cause;
    }
    const Finding *finding = firstFinding(entry, "tools-missing");
    if (!finding)
        return std::nullopt;
    Cause cause = causeOfFinding(entry, *finding);
    cause.title = withGist(cause.title, finding->arguments.value(1), LongestGistInTitle);
    cause.signature = cause.text;
    return cause;
}

/// Servers whose probe decided nothing.
QList<UnreadEvidence> undecided(const Entry &entry)
{
    QList<UnreadEvidence> unread;
    for (const Part &part : entry.sandbox->parts) {
        const ProbePtr probe = entry.probes.value(part.key);
        if (!probe || probe->answered() || probe->outcome == Probe::Outcome::Failed)
            continue;
        const UnreadEvidence gap{Evidence::Source::Probe,
                                 probe->outcome == Probe::Outcome::Unreachable
                                     ? probe->detail
                                     : Tr::tr("%1 asks for credentials.").arg(part.name)};
        if (unread.size() < MostQuoted && !unread.contains(gap))
            unread.append(gap);
    }
    return unread;
}

qsizetype answeredCount(const Entry &entry)
{
    return std::ranges::count_if(entry.sandbox->parts, [&entry](const Part &part) {
        const ProbePtr probe = entry.probes.value(part.key);
        return probe && probe->answered();
    });
}

bool haveAllAnswered(const Entry &entry)
{
    return answeredCount(entry) > 0 && answeredCount(entry) == entry.sandbox->parts.size();
}

QList<Hop> hopsOf(const Entry &entry, bool anyFails, bool anyLacksTools)
{
    const QList<Part> &parts = entry.sandbox->parts;
    const bool allAnswered = haveAllAnswered(entry);
    const auto hop = [](const QString &title, bool passed, bool broken) {
        if (broken)
            return Hop{title, Hop::State::Broken};
        return Hop{title, passed ? Hop::State::Passed : Hop::State::Unknown};
    };
    const bool isDown = isMachineDown(entry);
    QList<Hop> hops{hop(Tr::tr("Lease"),
                        entry.health == Health::Ok || entry.health == Health::Degraded,
                        entry.health == Health::Failed)};
    if (!entry.sandbox->hosted)
        hops.append(hop(Tr::tr("Machine"), answeredCount(entry) > 0, isDown));
    const bool anyInError = std::ranges::any_of(
        parts, [](const Part &part) { return part.server().health == Health::Failed; });
    hops.append(
        hop(Tr::tr("Servers"), allAnswered, !isDown && (anyFails || (anyInError && !allAnswered))));
    hops.append(hop(Tr::tr("Tools"), allAnswered, anyLacksTools));
    // Only the first break is marked, since it may explain those after it.
    const auto first = std::ranges::find(hops, Hop::State::Broken, &Hop::state);
    for (auto later = first; later != hops.end(); ++later) {
        if (later != first && later->state == Hop::State::Broken)
            later->state = Hop::State::Unknown;
    }
    return hops;
}

} // namespace

Diagnosis diagnoseServers(const Entry &entry)
{
    Diagnosis diagnosis = diagnoseStatus(entry);
    const QList<Evidence> failing = failures(entry);
    const QList<Evidence> lacking = toolFaults(entry);
    if (const std::optional<Cause> cause = probedCause(entry, failing)) {
        // The main problem is quoted as the status only where it is not what a probe found.
        const QStringList probed{"machine-down", "probe-failed", "tools-missing"};
        const bool isOfStatus = !probed.contains(diagnosis.cause.value_or(*cause).id);
        diagnosis.evidence =
            failing + lacking + (isOfStatus ? diagnosis.evidence : QList<Evidence>());
        diagnosis.cause = cause;
    } else if (diagnosis.cause && haveAllAnswered(entry)) {
        const int count = int(answeredCount(entry));
        diagnosis.evidence.append(evidenceOf(Tr::tr("%n server(s) answered", nullptr, count),
                                             **entry.probes.begin(), {}));
        if (diagnosis.cause->id == u"sandbox-error")
            diagnosis.cause->next = Tr::tr("Its servers answer, and the service gives no cause. "
                                           "Release it and acquire a new one.");
    }
    diagnosis.unread = undecided(entry);
    diagnosis.hops = hopsOf(entry, !failing.isEmpty(), !lacking.isEmpty());
    if (!entry.probes.isEmpty() && entry.probes.size() == entry.sandbox->parts.size())
        diagnosis.depth = Diagnosis::Depth::Full;
    return diagnosis;
}

} // namespace sandscope
