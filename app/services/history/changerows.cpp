#include "app/services/history/changerows.h"

namespace sandscope {
namespace {

/// In the order of Change::Kind.
const QStringList &storedKinds()
{
    static const QStringList kinds{"appeared", "gone", "health", "part",
                                   "probe",    "spec", "gap",    "open"};
    return kinds;
}

QVariant storedHealth(std::optional<Health> health)
{
    return health ? QVariant(healthId(*health)) : QVariant();
}

} // namespace

QDateTime storedTime(const QVariant &milliseconds)
{
    static const QDateTime epoch = QDateTime::fromMSecsSinceEpoch(0).toUTC();
    return milliseconds.isNull() ? QDateTime() : epoch.addMSecs(milliseconds.toLongLong());
}

void insertChange(Database &database, qint64 list, const Change &change)
{
    const qint64 time = change.time.toMSecsSinceEpoch();
    if (change.setsHealth()) {
        database.run("UPDATE changes INDEXED BY changes_by_key SET ended = ? WHERE key = ? AND "
                     "list = ? AND ended = ?",
                     {time, change.entryKey, list, Forever});
    }
    QVariant ended;
    if (change.opensProblem())
        ended = Forever;
    else if (change.end.isValid())
        ended = change.end.toMSecsSinceEpoch();
    database.run("INSERT INTO changes (list, kind, time, ended, key, name, part, topic, detail, "
                 "old_value, new_value, old_health, new_health, during_gap) "
                 "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 {list, storedKinds().at(int(change.kind)), time, ended, change.entryKey,
                  change.name, change.part, change.topic, change.detail, change.from, change.to,
                  storedHealth(change.before), storedHealth(change.after), change.duringGap});
}

QList<Change> selectChanges(Database &database, const QString &rest, const QVariantList &values)
{
    QList<Change> changes;
    const auto read = [&](const QSqlQuery &row) {
        const auto text = [&row](int column) { return row.value(column).toString(); };
        const qsizetype kind = storedKinds().indexOf(text(0));
        if (kind < 0)
            return;
        // Rows in memory count downwards, so that they differ from those of the file.
        const qint64 id = row.value(1).toLongLong();
        changes.append(
            {Change::Kind(kind), database.path().isEmpty() ? -id : id, storedTime(row.value(2)),
             Change::Kind(kind) == Change::Kind::Gap ? storedTime(row.value(3)) : QDateTime(),
             text(4), text(5), text(6), text(7), text(8), text(9), text(10), text(11), text(12),
             healthFromId(text(13)), healthFromId(text(14)), row.value(15).toBool()});
    };
    database.run(
        "SELECT c.kind, c.id, c.time, c.ended, l.source, l.connection, c.key, c.name, c.part, "
        "c.topic, c.detail, c.old_value, c.new_value, c.old_health, c.new_health, c.during_gap "
        "FROM changes c CROSS JOIN lists l ON l.id = c.list WHERE "
            + rest,
        values, read);
    return changes;
}

QByteArray selectSighting(Database &database, qint64 list, const QString &entryKey)
{
    return database
        .value("SELECT sighting FROM sandboxes WHERE list = ? AND key = ?", {list, entryKey})
        .toByteArray();
}

} // namespace sandscope
