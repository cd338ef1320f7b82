#include "models/domain/sheet.h"

#include "models/core/times.h"

namespace sandscope {

void Sheet::begin(const QString &title)
{
    sections.append({title, {}});
}

void Sheet::add(Row row)
{
    if (!row.value.isEmpty())
        sections.last().rows.append(std::move(row));
}

void Sheet::add(const QString &label, const QString &value)
{
    add({.label = label, .value = value});
}

void Sheet::addCopyable(const QString &label, const QString &value)
{
    add({.label = label, .value = value, .copyable = true});
}

void Sheet::addTime(const QString &label, const QDateTime &time, const QDateTime &now)
{
    add({.label = label, .value = timeAgo(time, now), .time = time});
}

void Sheet::addDeadline(const QString &label, const QDateTime &time, const QDateTime &now)
{
    add({.label = label, .value = relativeTime(time, now), .time = time});
}

void Sheet::addTally(const QString &label, const Tally &tally)
{
    QStringList parts;
    for (const PhaseCount &entry : tally.counts) {
        if (entry.count > 0)
            parts << QString::number(entry.count) + u' ' + phaseTitle(entry.phase);
    }
    add({.label = label, .value = parts.join(u", "), .tally = tally});
}

QList<Sheet::Section> Sheet::filledSections() const
{
    QList<Section> filled = sections;
    filled.removeIf([](const Section &section) { return section.rows.isEmpty(); });
    return filled;
}

QString phaseTitle(const QString &phase)
{
    return QString(phase).replace(u'_', u' ');
}

Health phaseHealth(const QString &phase)
{
    static const QHash<QString, Health> healths{{"succeeded", Health::Ok},
                                                {"passed", Health::Ok},
                                                {"green", Health::Ok},
                                                {"ok", Health::Ok},
                                                {"failed", Health::Failed},
                                                {"red", Health::Failed},
                                                {"missing", Health::Failed},
                                                {"yellow", Health::Degraded},
                                                {"needs_update", Health::Degraded},
                                                {"queued", Health::Starting},
                                                {"running", Health::Starting},
                                                {"pending", Health::Starting},
                                                {"in_progress", Health::Starting}};
    return healths.value(phase, Health::Unknown);
}

QString fullValue(const Sheet::Row &row, bool revealSecrets)
{
    if (row.time.isValid())
        return isoTime(row.time) + " (" + row.value + u')';
    return revealSecrets ? row.secret.value_or(row.value) : row.value;
}

} // namespace sandscope
