#include "models/domain/changes.h"

#include "models/core/interned.h"
#include "models/core/printable.h"
#include "models/core/tr.h"

#include <algorithm>

namespace sandscope {
namespace {

bool isUp(const Part &part)
{
    return part.tunnel.state == Tunnel::State::Connected;
}

/// The parts of `after` whose tunnel went up or down.
QList<const Part *> flippedTunnels(const Sandbox &before, const Sandbox &after)
{
    QHash<QString, bool> wasUp;
    for (const Part &part : before.parts) {
        if (part.hasTunnel())
            wasUp.insert(part.key, isUp(part));
    }
    QList<const Part *> flipped;
    for (const Part &part : after.parts) {
        if (wasUp.value(part.key, isUp(part)) != isUp(part))
            flipped.append(&part);
    }
    return flipped;
}

QString reasonOf(const Entry &entry)
{
    return oneLine(entry.sandbox->reason);
}

void appendDifferences(const Entry &before, const Entry &after, const QDateTime &time,
                       QList<Change> &changes)
{
    const auto add = [&](Change::Kind kind, const QString &text) {
        changes.append(
            {kind, time, after.key, after.sandbox->name, text, before.health, after.health});
    };
    if (before.sandbox != after.sandbox) {
        for (const Part *part : flippedTunnels(*before.sandbox, *after.sandbox)) {
            if (isUp(*part))
                add(Change::Kind::TunnelUp, Tr::tr("Tunnel for %1 came up").arg(part->name));
            else
                add(Change::Kind::TunnelDown, Tr::tr("Tunnel for %1 went down").arg(part->name));
        }
    }
    if (reasonOf(before) != reasonOf(after) && !reasonOf(after).isEmpty())
        add(Change::Kind::Reason, Tr::tr("Reason is now %1").arg(reasonOf(after)));
    if (before.health != after.health)
        add(Change::Kind::Health, Tr::tr("%1 → %2").arg(before.statusText(), after.statusText()));
}

} // namespace

QList<Change> changesBetween(const QList<EntryPtr> &before, const QList<EntryPtr> &after,
                             const QDateTime &time)
{
    QHash<QString, const Entry *> unmatched;
    unmatched.reserve(before.size());
    for (const EntryPtr &entry : before)
        unmatched.insert(entry->key, entry.get());

    QList<Change> changes;
    for (const EntryPtr &entry : after) {
        const Entry *earlier = unmatched.take(entry->key);
        if (!earlier) {
            changes.append({Change::Kind::Appeared, time, entry->key, entry->sandbox->name,
                            interned(Tr::tr("Appeared: %1").arg(entry->statusText())), std::nullopt,
                            entry->health});
        } else if (earlier != entry.get()) {
            appendDifferences(*earlier, *entry, time, changes);
        }
    }
    for (const EntryPtr &entry : before) {
        if (unmatched.contains(entry->key)) {
            changes.append({Change::Kind::Gone, time, entry->key, entry->sandbox->name,
                            interned(Tr::tr("No longer listed")), entry->health, std::nullopt});
        }
    }
    return changes;
}

QStringList droppedTunnels(const Sandbox &before, const Sandbox &after)
{
    QStringList keys;
    for (const Part *part : flippedTunnels(before, after)) {
        if (!isUp(*part))
            keys.append(part->key);
    }
    return keys;
}

void History::record(const QString &snapshotId, const QDateTime &time, bool unbroken,
                     const QList<Change> &changes)
{
    QList<Period> &periods = m_watched[snapshotId];
    if (unbroken && !periods.isEmpty())
        periods.last().to = time;
    else
        periods.append({time, time});
    if (periods.size() > MostPeriods)
        periods.removeFirst();

    m_changes.insert(m_changes.end(), changes.begin(), changes.end());
    m_recorded += changes.size();
    while (m_changes.size() > MostChanges) {
        m_completeSince = m_changes.front().time;
        m_changes.pop_front();
    }
}

void History::forget(const QString &snapshotId)
{
    m_watched.remove(snapshotId);
}

QList<Change> History::changesOf(const QString &entryKey) const
{
    QList<Change> found;
    std::ranges::copy_if(m_changes, std::back_inserter(found),
                         [&](const Change &change) { return change.entryKey == entryKey; });
    return found;
}

QList<Stretch> History::timeline(const Subject &subject, const QDateTime &now) const
{
    const QList<Change> changes = changesOf(subject.key());
    std::optional<Health> health =
        changes.isEmpty() ? subject.entry->health : changes.first().before;
    auto next = changes.begin();
    QList<Stretch> stretches;
    const auto extendTo = [&](const QDateTime &from, const QDateTime &to,
                              std::optional<Health> state) {
        const QDateTime start = std::max(from, m_completeSince);
        if (to > start)
            stretches.append({start, to, state});
    };

    QList<Period> periods = m_watched.value(subject.snapshot->id);
    if (periods.isEmpty())
        return stretches;
    if (!subject.snapshot->error)
        periods.last().to = std::max(periods.last().to, now);
    QDateTime reached = periods.first().from;
    for (const Period &period : std::as_const(periods)) {
        extendTo(reached, period.from, std::nullopt);
        reached = period.from;
        for (; next != changes.end() && next->time <= period.to; ++next) {
            extendTo(reached, next->time, health);
            reached = std::max(reached, next->time);
            health = next->after;
        }
        extendTo(reached, period.to, health);
        reached = period.to;
    }
    extendTo(reached, now, std::nullopt);
    return stretches;
}

} // namespace sandscope
