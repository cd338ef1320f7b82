#include "app/services/history/reader.h"

#include "app/services/history/changerows.h"

#include <QUuid>

#include <ranges>

namespace sandscope {
namespace {

/// The row is `c`. Of a machine's full id only the beginning is stored, as its name.
std::pair<QString, QVariant> sandboxCondition(const History::Query &query)
{
    if (!query.entryKey.isEmpty())
        return {"c.key = ?", query.entryKey};
    if (!QUuid::fromString(query.name).isNull())
        return {"(length(c.name) >= 8 AND instr(lower(?), lower(c.name)) = 1)", query.name};
    return {"c.name = ?", query.name};
}

bool knowsSandbox(Database &database, qint64 list, const History::Query &query)
{
    const auto [condition, value] = sandboxCondition(query);
    return std::ranges::any_of(QStringList{"sandboxes", "changes"},
                               [&, condition = condition, value = value](const QString &table) {
                                   return database
                                       .value("SELECT 1 FROM " + table + " c WHERE c.list = ? AND "
                                                  + condition + " LIMIT 1",
                                              {list, value})
                                       .toBool();
                               });
}

/// The ids of the lists that the query is about. It notes in `found` how far they were recorded.
QStringList selectLists(Database &database, const History::Query &query, ChangeList &found)
{
    QStringList ids;
    const bool ofOne = !query.entryKey.isEmpty() || !query.name.isEmpty();
    database.run(
        "SELECT id, source, connection, first_seen, last_seen FROM lists ORDER BY last_seen", {},
        [&](const QSqlQuery &row) {
            const QString source = row.value(1).toString();
            const QString connection = row.value(2).toString();
            if ((query.sources && !query.sources->contains(source))
                || (!query.connection.isEmpty()
                    && query.connection.compare(connection, Qt::CaseInsensitive) != 0)
                || (ofOne && !knowsSandbox(database, row.value(0).toLongLong(), query)))
                return;
            const QDateTime first = storedTime(row.value(3));
            const QDateTime last = storedTime(row.value(4));
            found.recordedFrom = ids.isEmpty() ? first : std::min(found.recordedFrom, first);
            found.recordedTo = last;
            ids << row.value(0).toString();
            // Its open problems must not pass for the state of a time at which nobody looked.
            const bool isTold =
                std::ranges::find(found.changes, source, &Change::source) != found.changes.end();
            if (query.range.since.isValid() && last < query.range.since && !query.sources
                && !isTold)
                found.changes.append({.kind = Change::Kind::Gap,
                                      .time = last,
                                      .source = source,
                                      .connection = connection});
        });
    return ids;
}

} // namespace

ChangeList readChanges(Database &database, const History::Query &query, const QDateTime &now)
{
    ChangeList found;
    QString scope = "c.list IN (" + selectLists(database, query, found).join(u',') + ") AND ";
    QVariantList values;
    if (query.entryKey.isEmpty() && query.name.isEmpty()) {
        scope += "NOT c.repeats";
    } else {
        const auto [condition, value] = sandboxCondition(query);
        scope += u'(' + condition + " OR c.key IS NULL)"; // A gap has no key.
        values << value;
    }
    const qint64 since =
        std::max(query.range.since, now.addDays(-History::MostDays)).toMSecsSinceEpoch();
    const qint64 until =
        query.range.until.isValid() ? query.range.until.toMSecsSinceEpoch() : Forever;

    // The plus keeps SQLite from choosing the index of times, most of which lie before the range.
    for (Change &change : selectChanges(database, scope + " AND c.ended > ? AND +c.time < ?",
                                        values + QVariantList{since, std::min(since, until)})) {
        if (change.kind != Change::Kind::Gap) {
            change.kind = Change::Kind::Open;
            change.duringGap = false;
        }
        found.changes.append(std::move(change));
    }
    std::ranges::stable_sort(found.changes, {}, &Change::time);

    scope += " AND c.time BETWEEN ? AND ?";
    values << since << until;
    QList<Change> within =
        selectChanges(database, scope + " ORDER BY c.time DESC, c.id DESC LIMIT ?",
                      values + QVariantList{query.most.value_or(-1)});
    if (within.size() == query.most)
        found.omitted =
            database.value("SELECT count(*) FROM changes c WHERE " + scope, values).toLongLong()
            - within.size();
    std::ranges::move(std::views::reverse(within), std::back_inserter(found.changes));
    return found;
}

QList<Change> readChangesBeforeBreak(Database &database, const Subject &subject)
{
    const qint64 list =
        database.value("SELECT id FROM lists WHERE key = ?", {historyKey(*subject.snapshot)})
            .toLongLong();
    const std::optional<Sighting> last =
        Sighting::fromJson(selectSighting(database, list, subject.key()));
    if (!last)
        return {};
    QList<Change> changes = selectChanges(
        database, "c.key = ? AND c.list = ? ORDER BY c.id DESC LIMIT 200", {subject.key(), list});
    std::ranges::reverse(changes);
    for (Change &change : changesBetween(*last, sightingOf(*subject.snapshot, *subject.entry))) {
        change.time = subject.snapshot->lastSuccess;
        change.duringGap = true;
        changes.append(std::move(change));
    }
    return changesBeforeBreak(changes);
}

} // namespace sandscope
