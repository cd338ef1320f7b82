#include "app/services/workspace/snapshotbuilder.h"

#include "models/core/times.h"
#include "models/domain/assessment.h"

namespace sandscope {
namespace {

/// The list has the last word on status. The get fills in what the list leaves out.
SandboxPtr withFetched(const SandboxPtr &listed, const SandboxPtr &fetched)
{
    if (!fetched || fetched->raw == listed->raw)
        return listed;
    Sandbox merged = *listed;
    bool sameState =
        listed->leaseStatus == fetched->leaseStatus && listed->updated == fetched->updated;
    for (Part &part : merged.parts) {
        const qsizetype index = fetched->indexOfPart(part.key);
        const Part fuller = fetched->parts.value(index);
        sameState = sameState && fuller.server().status == part.server().status;
        if (Server server = part.server(); server.url.isEmpty() && fuller.ownServer) {
            server.url = fuller.server().url;
            part.setServer(std::move(server));
        }
        if (part.settings.isEmpty())
            part.settings = fuller.settings;
    }
    merged.secrets += fetched->secrets;
    if (sameState)
        merged.raw = fetched->raw;
    return std::make_shared<const Sandbox>(std::move(merged));
}

Probes currentProbes(Probes probes, const Sandbox &sandbox, const QDateTime &now)
{
    // removeIf() would give even an empty hash memory of its own.
    if (probes.isEmpty())
        return probes;
    probes.removeIf([&](Probes::iterator probe) {
        const qsizetype index = sandbox.indexOfPart(probe.key());
        return index < 0 || sandbox.parts.at(index).server().updated != (*probe)->serverUpdated
               || elapsed((*probe)->time, now) >= Probe::Lifetime;
    });
    return probes;
}

QList<TunnelDrop> recentDrops(const Entry &before, const SandboxPtr &sandbox, const QDateTime &now)
{
    QList<TunnelDrop> drops = before.drops;
    drops.removeIf(
        [&](const TunnelDrop &drop) { return elapsed(drop.time, now) > FlappingWithin; });
    if (before.sandbox != sandbox) {
        for (const QString &partKey : droppedTunnels(*before.sandbox, *sandbox))
            drops.append({partKey, now});
    }
    return drops;
}

} // namespace

Assessed assessListing(const Ingredients &ingredients)
{
    // Rules go by the time of the reply, or old data would look as if its leases had run out.
    const QDateTime serviceTime =
        ingredients.source->kind == Source::Kind::File
            ? QDateTime()
            : ingredients.listed.addMSecs(ingredients.listing.clockOffset.count());

    QHash<QString, EntryPtr> previous;
    previous.reserve(ingredients.previous.size());
    for (const EntryPtr &entry : ingredients.previous)
        previous.insert(entry->sandbox->id, entry);

    // Its entries are first those of the last poll, and are replaced where they differ.
    Assessed assessed;
    assessed.entries.reserve(ingredients.listing.sandboxes.size());
    QList<Entry> entries;
    entries.reserve(ingredients.listing.sandboxes.size());
    for (const SandboxPtr &listed : ingredients.listing.sandboxes) {
        const EntryPtr &before = assessed.entries.emplaceBack(previous.value(listed->id));
        Entry entry{.key = before ? before->key : entryKey(ingredients.source->id, listed->id),
                    .source = ingredients.source,
                    .sandbox = withFetched(listed, ingredients.fetched.value(listed->id)),
                    .probes = currentProbes(ingredients.probes.value(listed->id), *listed,
                                            ingredients.now)};
        if (before)
            entry.drops = recentDrops(*before, entry.sandbox, ingredients.now);
        assess(entry, serviceTime);
        assessed.outline.add(*entry.sandbox);
        entries.append(std::move(entry));
    }
    addFleetFindings(entries);

    for (qsizetype i = 0; i < entries.size(); ++i) {
        if (EntryPtr &kept = assessed.entries[i]; !kept || *kept != entries.at(i))
            kept = std::make_shared<const Entry>(std::move(entries[i]));
    }
    if (ingredients.hasPrevious)
        assessed.changes = changesBetween(ingredients.previous, assessed.entries, ingredients.now);
    return assessed;
}

QString entryKey(const QString &sourceId, const QString &sandboxId)
{
    return sourceId + u'/' + sandboxId;
}

} // namespace sandscope
