#include "app/services/watches/watches.h"

#include "models/domain/filterparser.h"
#include "models/domain/poll.h"

#include <algorithm>

namespace sandscope {

Watches::Watches(const Clock &clock)
    : m_clock(clock)
{}

void Watches::setLasting(bool lasting)
{
    m_picked.clear();
    m_filters.clear();
    m_stored.reset();
    m_problem.clear();
    if (const Result<StoredWatches> stored = lasting ? loadWatches() : StoredWatches(); !stored) {
        m_problem = stored.error().message();
    } else if (lasting) {
        m_stored = *stored;
        for (const auto &[key, list] : stored->sandboxes.asKeyValueRange())
            m_picked.insert(key, {list, true});
        for (const QString &text : stored->filters)
            m_filters.insert(text, parseFilter(text).filter);
    }
    commit();
}

void Watches::update(const Fleet &fleet)
{
    const Fleet old = std::exchange(m_fleet, fleet);
    if (m_picked.isEmpty() && m_filters.isEmpty())
        return;
    QList<Alert> alerts;
    for (const SnapshotPtr &snapshot : fleet) {
        if (old.contains(snapshot) || !snapshot->lastSuccess.isValid() || !concerns(*snapshot))
            continue;
        for (const SnapshotPtr &before : old) {
            if (before->lastSuccess.isValid() && historyKey(*before) == historyKey(*snapshot))
                alerts += compare(*before, *snapshot);
        }
        dropGonePicks(*snapshot);
    }
    commit();
    if (!alerts.isEmpty())
        emit alerted(alerts);
}

void Watches::setContext(const FleetContext &context)
{
    m_context = context;
    m_context.watched.clear(); // Or a watch of is:watched would feed on itself.
    if (!m_filters.isEmpty())
        commit();
}

bool Watches::canWatch(const Subject &subject)
{
    return subject.listed && subject.source().kind != Source::Kind::File;
}

void Watches::setWatched(const QList<Subject> &subjects, bool watched)
{
    for (const Subject &subject : subjects) {
        // A sandbox that no list has is not asked about after a restart.
        const bool lasting = subject.snapshot->section != Snapshot::Section::Opened;
        if (watched && canWatch(subject))
            m_picked.insert(subject.key(), {historyKey(*subject.snapshot), lasting});
        else
            m_picked.remove(subject.key());
    }
    commit();
}

Result<void> Watches::addFilter(const QString &text)
{
    const ParsedFilter parsed = parseFilter(text);
    if (!parsed.problems.isEmpty())
        return failure(Error::Kind::BadRequest, parsed.problems.first());
    if (parsed.filter.isEmpty()
        || parsed.filter.memorableText().simplified() != text.simplified()) {
        return failure(Error::Kind::BadRequest, tr("A filter with a link or an id is not stored."),
                       tr("Watch the sandbox itself."));
    }
    m_filters.insert(text, parsed.filter);
    commit();
    return {};
}

void Watches::removeFilter(const QString &text)
{
    m_filters.remove(text);
    commit();
}

bool Watches::asksFor(QStringView state) const
{
    return std::ranges::any_of(m_filters,
                               [state](const Filter &filter) { return filter.asksFor(state); });
}

void Watches::clear()
{
    m_picked.clear();
    m_filters.clear();
    commit();
}

bool Watches::isWatching() const
{
    return std::ranges::any_of(m_fleet,
                               [this](const SnapshotPtr &snapshot) { return concerns(*snapshot); });
}

bool Watches::isCurrent() const
{
    return std::ranges::none_of(m_fleet, [this](const SnapshotPtr &snapshot) {
        return (snapshot->error || snapshot->isLoading()) && concerns(*snapshot);
    });
}

bool Watches::covers(const Snapshot &snapshot, const Entry &entry) const
{
    return isPicked(entry.key) || std::ranges::any_of(m_filters, [&](const Filter &filter) {
               return filter.matches(snapshot, entry, m_clock.now());
           });
}

bool Watches::concerns(const Snapshot &snapshot) const
{
    if (snapshot.source->kind == Source::Kind::File)
        return false;
    const auto isIn = [list = historyKey(snapshot)](const Pick &pick) { return pick.list == list; };
    const auto isPickedEntry = [this](const EntryPtr &entry) { return isPicked(entry->key); };
    return !m_filters.isEmpty() || std::ranges::any_of(m_picked, isIn)
           || (!m_picked.isEmpty() && std::ranges::any_of(snapshot.entries, isPickedEntry));
}

QList<Alert> Watches::compare(const Snapshot &before, const Snapshot &after) const
{
    QHash<QString, EntryPtr> unmatched;
    for (const EntryPtr &entry : before.entries)
        unmatched.insert(entry->key, entry);
    QList<Alert> alerts;
    for (const EntryPtr &entry : after.entries) {
        const EntryPtr earlier = unmatched.take(entry->key);
        // A filter such as is:problem has just let go of the sandbox that recovered.
        if (const std::optional<Alert> alert = alertFor(earlier.get(), entry);
            alert && (m_keys.contains(entry->key) || covers(after, *entry)))
            alerts.append(*alert);
    }
    for (const EntryPtr &entry : std::as_const(unmatched)) {
        if (m_keys.contains(entry->key))
            alerts.append({Alert::Kind::Gone, entry});
    }
    return alerts;
}

void Watches::dropGonePicks(const Snapshot &snapshot)
{
    const QString list = historyKey(snapshot);
    QSet<QString> listed;
    for (const EntryPtr &entry : snapshot.entries) {
        listed.insert(entry->key);
        // It may have been picked before any list had it.
        if (isPicked(entry->key))
            m_picked.insert(entry->key, {list, snapshot.section != Snapshot::Section::Opened});
    }
    m_picked.removeIf([&](QHash<QString, Pick>::iterator pick) {
        return pick->list == list && !listed.contains(pick.key());
    });
}

void Watches::commit()
{
    if (m_stored) {
        StoredWatches wanted{.filters = filters()};
        for (const auto &[key, pick] : std::as_const(m_picked).asKeyValueRange()) {
            if (pick.lasting)
                wanted.sandboxes.insert(key, pick.list);
        }
        const Result<void> saved = saveWatches(*m_stored, wanted);
        m_problem = saved ? QString() : saved.error().message();
        m_stored = saved ? std::optional(wanted) : std::nullopt;
    }
    for (Filter &filter : m_filters)
        filter.setContext(m_context);
    m_keys.clear();
    m_counts = {};
    for (const SnapshotPtr &snapshot : std::as_const(m_fleet)) {
        for (const EntryPtr &entry : concerns(*snapshot) ? snapshot->entries : QList<EntryPtr>()) {
            if (covers(*snapshot, *entry)) {
                m_keys.insert(entry->key);
                m_counts.add(entry->health);
            }
        }
    }
    emit changed();
}

} // namespace sandscope
