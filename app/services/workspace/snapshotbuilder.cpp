#include "app/services/workspace/snapshotbuilder.h"

#include "app/providers/registry/registry.h"
#include "models/core/times.h"
#include "models/domain/assessment.h"
#include "models/domain/sandboxfacts.h"

#include <QCryptographicHash>
#include <QSet>

namespace sandscope {
namespace {

SandboxPtr withFetched(const SandboxPtr &listed, const SnapshotInput &input)
{
    const SandboxPtr fetched = input.fetched.value(listed->id);
    if (!fetched || fetched->raw == listed->raw)
        return listed;
    return std::make_shared<const Sandbox>(
        providerById(input.source->provider)->merged(*listed, *fetched));
}

Probes currentProbes(Probes probes, const Sandbox &sandbox, const QDateTime &now)
{
    // removeIf() would give even an empty hash memory of its own.
    if (probes.isEmpty())
        return probes;
    probes.removeIf([&](Probes::iterator probe) {
        const qsizetype index = sandbox.indexOfPart(probe.key());
        if (index < 0)
            return true;
        // A fault stays until the next probe, since nothing else shows that it is over.
        return (*probe)->answered() && !(*probe)->hasToolFault()
               && (sandbox.parts.at(index).server().updated != (*probe)->serverUpdated
                   || elapsed((*probe)->time, now) >= Probe::Lifetime);
    });
    return probes;
}

QList<TunnelDrop> recentDrops(const Entry &before, const SandboxPtr &sandbox, const QDateTime &now)
{
    QList<TunnelDrop> drops = before.drops;
    drops.removeIf(
        [&](const TunnelDrop &drop) { return elapsed(drop.time, now) > FlappingWithin; });
    if (before.sandbox == sandbox)
        return drops;
    QSet<QString> wereUp;
    for (const Part &part : before.sandbox->parts) {
        if (part.tunnel.state == Tunnel::State::Connected)
            wereUp.insert(part.key);
    }
    for (const Part &part : sandbox->parts) {
        if (part.tunnel.state != Tunnel::State::Connected && wereUp.contains(part.key))
            drops.append({part.key, now});
    }
    return drops;
}

/// What was read, while that holds, and otherwise what the status of a problem shows.
DiagnosisPtr diagnosisOf(const Entry &entry, const EntryPtr &before, const EntryPtr &diagnosed)
{
    if (diagnosed && isSameTrouble(*diagnosed, entry))
        return diagnosed->diagnosis;
    if (!entry.isProblem())
        return nullptr;
    const bool unchanged = before && !diagnosed && before->sandbox == entry.sandbox
                           && before->findings == entry.findings && before->probes == entry.probes;
    return unchanged ? before->diagnosis
                     : std::make_shared<const Diagnosis>(entry.sandbox->facts->diagnose(entry));
}

QStringList problemIds(const Entry &entry)
{
    QStringList ids;
    for (const Finding &finding : entry.findings) {
        if (finding.isProblem())
            ids.append(finding.id() + finding.partKey);
    }
    return ids;
}

} // namespace

bool isSameTrouble(const Entry &was, const Entry &is)
{
    const Sandbox &old = *was.sandbox;
    const Sandbox &now = *is.sandbox;
    const bool same =
        &old == &now
        || (old.updated == now.updated && old.routingKey == now.routingKey
            && std::ranges::equal(old.parts, now.parts, {}, &Part::target, &Part::target)
            && old.state() == now.state());
    return same && was.probes == is.probes && problemIds(was) == problemIds(is);
}

Assessed assessListing(const SnapshotInput &input)
{
    // Rules go by the time of the reply, or old data would look as if its leases had run out.
    const QDateTime serviceTime = input.source->kind == Source::Kind::File
                                      ? QDateTime()
                                      : input.listed.addMSecs(input.listing.clockOffset.count());

    QHash<QString, EntryPtr> previous;
    previous.reserve(input.previous.size());
    for (const EntryPtr &entry : input.previous)
        previous.insert(entry->sandbox->id, entry);

    // Its entries are first those of the last poll, and are replaced where they differ.
    Assessed assessed;
    assessed.entries.reserve(input.listing.sandboxes.size());
    QList<Entry> entries;
    entries.reserve(input.listing.sandboxes.size());
    for (const SandboxPtr &listed : input.listing.sandboxes) {
        const EntryPtr &before = assessed.entries.emplaceBack(previous.value(listed->id));
        Entry entry{.key = before ? before->key : entryKey(*input.source, listed->id),
                    .source = input.source,
                    .sandbox = withFetched(listed, input)};
        entry.probes = currentProbes(input.probes.value(listed->id), *entry.sandbox,
                                     input.now.addMSecs(input.listing.clockOffset.count()));
        if (before)
            entry.drops = recentDrops(*before, entry.sandbox, input.now);
        assess(entry, serviceTime);
        assessed.fieldsInUse.add(*entry.sandbox);
        entries.append(std::move(entry));
    }
    if (const Provider *provider = providerById(input.source->provider))
        provider->assessTogether(entries);

    for (qsizetype i = 0; i < entries.size(); ++i) {
        EntryPtr &kept = assessed.entries[i];
        entries[i].diagnosis =
            diagnosisOf(entries.at(i), kept, input.diagnosed.value(entries.at(i).sandbox->id));
        if (!kept || *kept != entries.at(i))
            kept = std::make_shared<const Entry>(std::move(entries[i]));
    }
    return assessed;
}

QString entryKey(const Source &source, const QString &sandboxId)
{
    constexpr qsizetype Bytes = 12;
    const QString identity = source.id + u'\n' + source.org + u'\n' + sandboxId;
    const QByteArray hash = QCryptographicHash::hash(identity.toUtf8(), QCryptographicHash::Sha256);
    return QString::fromLatin1(hash.first(Bytes).toHex());
}

} // namespace sandscope
