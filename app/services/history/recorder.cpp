#include "app/services/history/recorder.h"

#include "app/services/history/changerows.h"
#include "app/services/history/history.h"
#include "models/core/text.h"
#include "models/core/tr.h"

#include <QHash>
#include <QSet>
#include <QUuid>

namespace sandscope {
namespace {

/// Whether two entries differ at most in what is no change, such as an age that a finding names.
bool recordsAlike(const Entry &a, const Entry &b)
{
    const auto isSameFinding = [](const Finding &x, const Finding &y) {
        return x.rule == y.rule && x.partKey == y.partKey;
    };
    return a.sandbox == b.sandbox && a.health == b.health && a.status == b.status
           && a.probes == b.probes && a.drops == b.drops
           && std::ranges::equal(a.findings, b.findings, isSameFinding);
}

} // namespace

/// A row of the table of lists, and how a poll stands to it.
struct Recorder::List
{
    qint64 id = 0;
    QString source;
    QDateTime lastSeen; ///< Absent before its first poll.
    QDateTime nextBy;
    QString recorder;
    qint64 revision = 0; ///< Rises whenever one of its sandboxes is written.
    bool hasLaterPoll = false;
    bool hasGap = false;
};

Recorder::Recorder(Database &database, qint64 mostBytes)
    : m_database(database)
    , m_mostBytes(mostBytes)
    , m_id(QUuid::createUuid().toString(QUuid::WithoutBraces))
    , m_presence(presencePath(m_id))
{}

Result<QList<Change>> Recorder::record(const Poll &poll)
{
    // It is put back only on success, so that the poll after a failure is compared in full.
    const QString key = historyKey(*poll.snapshot);
    Progress progress = m_progress.take(key);
    QList<Change> changes;
    const Result<void> written = m_database.write([&] { changes = record(poll, progress); });
    if (!written)
        return failure(written.error());
    m_progress.insert(key, progress);
    return changes;
}

QList<Change> Recorder::record(const Poll &poll, Progress &progress)
{
    if (!m_database.path().isEmpty() && !m_presence.isLocked())
        m_presence.tryLock();
    const Snapshot &snapshot = *poll.snapshot;
    const QDateTime &now = snapshot.lastSuccess;
    List list = findOrAddList(snapshot);
    const bool goesOn = progress.list == list.id && list.lastSeen.isValid();
    if (!goesOn)
        progress = {.list = list.id,
                    .lastChange = m_database.value("SELECT max(id) FROM changes").toLongLong()};

    const bool shared = list.recorder != m_id && isRunning(list.recorder);
    // Of two polls that overlap, either may hold the older state, so the second is left out.
    list.hasLaterPoll = shared && poll.asked < list.lastSeen;
    list.hasGap = list.lastSeen.isValid() && list.lastSeen < now && !(goesOn && poll.unbroken)
                  && !(shared && now <= list.nextBy);
    if (list.hasGap)
        recordGap(list, now);

    recordEntries(list, poll, progress);
    QList<Change> changes = takeNewChanges(list, poll, progress);
    prune(now);
    return changes;
}

void Recorder::recordEntries(const List &list, const Poll &poll, Progress &progress)
{
    const Snapshot &snapshot = *poll.snapshot;
    QHash<QString, const Entry *> recorded;
    if (progress.revision == list.revision) {
        for (const EntryPtr &entry : std::as_const(progress.entries))
            recorded.insert(entry->key, entry.get());
    }
    bool written = false;
    for (const EntryPtr &entry : snapshot.entries) {
        const Entry *before = recorded.value(entry->key);
        const bool unchanged = before && recordsAlike(*before, *entry);
        if (!unchanged && (!list.hasLaterPoll || !entry->probes.isEmpty()))
            written = recordEntry(list, snapshot, *entry) || written;
    }
    if (!list.hasLaterPoll) {
        if (progress.entries != snapshot.entries || progress.revision != list.revision)
            written = recordGone(list, snapshot) || written;
        m_database.run("UPDATE lists SET connection = ?, last_seen = ?, next_by = ?, recorder = ? "
                       "WHERE id = ?",
                       {snapshot.source->name, snapshot.lastSuccess.toMSecsSinceEpoch(),
                        poll.nextBy.toMSecsSinceEpoch(), m_id, list.id});
        progress.entries = snapshot.entries;
        progress.revision = list.revision + (written ? 1 : 0);
    }
    if (written)
        m_database.run("UPDATE lists SET revision = revision + 1 WHERE id = ?", {list.id});
}

QList<Change> Recorder::takeNewChanges(const List &list, const Poll &poll, Progress &progress)
{
    QList<Change> changes =
        selectChanges(m_database, "c.id > ? AND c.list = ? AND NOT c.repeats ORDER BY c.id",
                      {progress.lastChange, list.id});
    // What the caller's snapshot cannot show yet waits for its next poll.
    const auto isAhead = [&](const Change &change) {
        return list.hasLaterPoll && change.time > poll.asked && change.kind != Change::Kind::Probe;
    };
    const auto ahead = std::ranges::find_if(changes, isAhead);
    progress.lastChange = ahead == changes.end()
                              ? m_database.value("SELECT max(id) FROM changes").toLongLong()
                              : ahead->id - 1;
    changes.erase(ahead, changes.end());
    return changes;
}

Recorder::List Recorder::findOrAddList(const Snapshot &snapshot)
{
    const QString key = historyKey(snapshot);
    List list{.source = historyKey(*snapshot.source)};
    m_database.run("SELECT id, last_seen, next_by, recorder, revision FROM lists WHERE key = ?",
                   {key}, [&list](const QSqlQuery &row) {
                       list = {row.value(0).toLongLong(), list.source,
                               storedTime(row.value(1)),  storedTime(row.value(2)),
                               row.value(3).toString(),   row.value(4).toLongLong()};
                   });
    if (list.id == 0) {
        m_database.run(
            "INSERT INTO lists (key, source, connection_id, first_seen) VALUES (?, ?, ?, ?)",
            {key, list.source, snapshot.source->id, snapshot.lastSuccess.toMSecsSinceEpoch()});
        list.id = m_database.value("SELECT last_insert_rowid()").toLongLong();
    }
    return list;
}

void Recorder::recordGap(const List &list, const QDateTime &end)
{
    // A source may have several lists, and one line tells of a gap in all of them.
    const bool repeats =
        !selectChanges(m_database,
                       "c.ended > ? AND c.ended < ? AND c.kind = 'gap' AND l.source = ? AND l.id "
                       "!= ? AND NOT c.repeats",
                       {list.lastSeen.toMSecsSinceEpoch(), Forever, list.source, list.id})
             .isEmpty();
    insertChange(m_database, list.id,
                 {.kind = Change::Kind::Gap, .time = list.lastSeen, .end = end});
    if (repeats)
        m_database.run("UPDATE changes SET repeats = 1 WHERE id = last_insert_rowid()");
}

bool Recorder::recordEntry(const List &list, const Snapshot &snapshot, const Entry &entry)
{
    const QByteArray stored = selectSighting(m_database, list.id, entry.key);
    const std::optional<Sighting> before = Sighting::fromJson(stored);
    if (list.hasLaterPoll && !before)
        return false;
    Sighting sighting = list.hasLaterPoll ? *before : sightingOf(snapshot, entry);
    QList<Change> changes;
    if (before) {
        sighting.probes = before->probes;
        changes = changesBetween(*before, sighting);
    } else if (list.lastSeen.isValid() && stored.isEmpty()) {
        changes = {firstChange(Change::Kind::Appeared, sighting)};
    } else if (const Change open = firstChange(Change::Kind::Open, sighting); open.opensProblem()) {
        changes = {open};
    }
    changes += addProbes(sighting, entry);

    // The words of a finding may hold its age, which is no reason to write.
    if (before && changes.isEmpty())
        sighting.problem.detail = before->problem.detail;
    const QByteArray json = sighting.toJson();
    if (json == stored)
        return false;
    m_database.run(
        "INSERT OR REPLACE INTO sandboxes (list, key, name, sighting) VALUES (?, ?, ?, ?)",
        {list.id, entry.key, sighting.name, QString::fromUtf8(json)});
    for (Change &change : changes) {
        change.entryKey = entry.key;
        change.name = sighting.name;
        if (!change.time.isValid()) {
            change.time = snapshot.lastSuccess;
            change.duringGap = list.hasGap;
        }
        insertChange(m_database, list.id, change);
    }
    return true;
}

bool Recorder::recordGone(const List &list, const Snapshot &snapshot)
{
    QSet<QString> gone;
    m_database.run("SELECT key FROM sandboxes WHERE list = ?", {list.id},
                   [&gone](const QSqlQuery &row) { gone.insert(row.value(0).toString()); });
    for (const EntryPtr &entry : snapshot.entries)
        gone.remove(entry->key);
    for (const QString &key : std::as_const(gone)) {
        const Sighting last =
            Sighting::fromJson(selectSighting(m_database, list.id, key)).value_or(Sighting());
        insertChange(m_database, list.id,
                     {.kind = Change::Kind::Gone,
                      .time = snapshot.lastSuccess,
                      .entryKey = key,
                      .name = last.name,
                      .from = last.status,
                      .before = last.health,
                      .duringGap = list.hasGap});
        m_database.run("DELETE FROM sandboxes WHERE list = ? AND key = ?", {list.id, key});
    }
    return !gone.isEmpty();
}

Result<void> Recorder::erase(const QString &condition, const QVariantList &values)
{
    bool any = false;
    const Result<void> looked = m_database.read([&] {
        any = m_database.value("SELECT count(*) FROM lists WHERE " + condition, values).toBool();
    });
    return any ? m_database.write([&] { eraseLists(condition, values); }) : looked;
}

void Recorder::eraseLists(const QString &condition, const QVariantList &values)
{
    const QString lists = "FROM lists WHERE " + condition;
    if (!m_database.value("SELECT count(*) " + lists, values).toBool())
        return;
    m_database.run("DELETE FROM changes WHERE list IN (SELECT id " + lists + u')', values);
    m_database.run("DELETE FROM sandboxes WHERE list IN (SELECT id " + lists + u')', values);
    m_database.run("DELETE " + lists, values);
}

void Recorder::prune(const QDateTime &now)
{
    const auto beginAt = [this](qint64 time) {
        m_database.run("UPDATE lists SET first_seen = ? WHERE first_seen < ?", {time, time});
    };
    const qint64 oldest = now.addDays(-History::MostDays).toMSecsSinceEpoch();
    eraseLists("last_seen < ?", {oldest});
    // The beginning of a problem stays for as long as the problem does.
    m_database.run("DELETE FROM changes WHERE time < ? AND coalesce(ended, 0) < ?",
                   {oldest, oldest});
    beginAt(oldest);

    const auto size = [this] {
        return (m_database.value("PRAGMA page_count").toLongLong()
                - m_database.value("PRAGMA freelist_count").toLongLong())
               * m_database.value("PRAGMA page_size").toLongLong();
    };
    while (!m_database.hasFailed() && size() > m_mostBytes) {
        const QString batch = "FROM changes WHERE ended IS NOT ? ORDER BY time LIMIT 500";
        const QVariant newest =
            m_database.value("SELECT max(time) FROM (SELECT time " + batch + u')', {Forever});
        if (newest.isNull())
            m_database.fail(Error::Kind::TooLarge,
                            Tr::tr("the fleet does not fit into %1").arg(byteCount(m_mostBytes)));
        m_database.run("DELETE FROM changes WHERE id IN (SELECT id " + batch + u')', {Forever});
        beginAt(newest.toLongLong());
    }
}

QString Recorder::presencePath(const QString &recorder) const
{
    return m_database.path() + u'.' + QUuid::fromString(recorder).toString(QUuid::Id128) + ".lock";
}

// Taking the lock also clears away the file of a copy that was killed.
bool Recorder::isRunning(const QString &recorder) const
{
    if (QUuid::fromString(recorder).isNull())
        return false;
    QLockFile presence(presencePath(recorder));
    presence.setStaleLockTime(0);
    return !presence.tryLock() && presence.error() == QLockFile::LockFailedError;
}

} // namespace sandscope
