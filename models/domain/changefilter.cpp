#include "models/domain/changefilter.h"

#include "models/domain/poll.h"

namespace sandscope {

bool matchesByName(const Filter &filter, const Snapshot &snapshot, const Change &change,
                   const QDateTime &now)
{
    const Entry entry{.key = change.entryKey,
                      .source = snapshot.source,
                      .sandbox = std::make_shared<const Sandbox>(Sandbox{.name = change.name}),
                      .health = change.after.value_or(change.before.value_or(Health::Unknown))};
    return filter.matches(snapshot, entry, now);
}

qsizetype filterChanges(QList<Change> &changes, const Filter &filter, const Fleet &fleet,
                        const QDateTime &now)
{
    if (filter.isEmpty())
        return 0;
    QHash<QString, bool> listed;
    QHash<QString, SnapshotPtr> sources;
    for (const SnapshotPtr &snapshot : fleet) {
        sources.insert(historyKey(*snapshot->source), snapshot);
        for (const EntryPtr &entry : snapshot->entries)
            listed.insert(entry->key, filter.matches(*snapshot, *entry, now));
    }
    return changes.removeIf([&](const Change &change) {
        if (listed.contains(change.entryKey))
            return !listed.value(change.entryKey);
        const SnapshotPtr snapshot = sources.value(change.source);
        return change.kind != Change::Kind::Gap
               && !(snapshot && matchesByName(filter, *snapshot, change, now));
    });
}

} // namespace sandscope
