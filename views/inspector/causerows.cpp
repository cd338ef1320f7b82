#include "views/inspector/causerows.h"

#include "models/core/text.h"
#include "models/core/tr.h"
#include "models/diagnosis/incident.h"
#include "models/domain/incidentid.h"

#include <QMap>
#include <QRegularExpression>

namespace sandscope {
namespace {

/// An incident of this many sandboxes always has its own row.
constexpr qsizetype LargeIncident = 5;
constexpr qsizetype FewestToGather = 3;
constexpr qsizetype MostExamples = 12;

Mark markOf(const Incident &incident)
{
    return incident.health == Health::Failed ? Mark::Failed : Mark::Degraded;
}

/// "Crashes: missing MERCHANT_ID" is a kind and its particulars.
QString kindOf(const Incident &incident)
{
    return incident.cause.title.section(": ", 0, 0);
}

QString commonestKind(const QList<Incident> &incidents)
{
    QMap<QString, int> counts;
    for (const Incident &incident : incidents)
        ++counts[kindOf(incident)];
    return counts.key(std::ranges::max(counts.values()));
}

QString whereOf(const Incident &incident)
{
    return incident.subjects.size() == 1 ? incident.subjects.first().sandbox().name
                                         : incident.cause.place;
}

/// In a table of events, the columns before the message would take all of a row's room.
QString withoutEventColumns(const QString &line)
{
    static const QRegularExpression columns(
        R"(\A(?:Warning|Normal) \w+ \d\w* (?:\(x\d+ over \w+\) )?[a-z-]+ )");
    return line.simplified().remove(columns);
}

CauseRow rowOf(const Incident &incident)
{
    const Cause &cause = incident.cause;
    const Subject &first = incident.subjects.first();
    const QString line = first.entry->diagnosis->evidence.value(0, {.text = cause.text}).text;
    return {.mark = markOf(incident),
            .count = incident.subjects.size(),
            .title = cause.title,
            .detail = joined({whereOf(incident), withoutEventColumns(line)}, " · "),
            .filter = "cause=" + incidentId(cause),
            .firstKey = first.key()};
}

/// `small` and `large` are all the incidents of one kind.
CauseRow gatheredRow(const QList<Incident> &small, const QList<Incident> &large)
{
    const Incident &first = small.first();
    CauseRow row{.mark = Mark::Degraded,
                 .filter = "cause=" + first.cause.id,
                 .firstKey = first.subjects.first().key()};
    for (const Incident &incident : large)
        row.filter += " -cause=" + incidentId(incident.cause);

    const QString kind = commonestKind(small);
    QStringList examples;
    for (const Incident &incident : small) {
        row.mark = std::min(row.mark, markOf(incident));
        row.count += incident.subjects.size();
    }
    for (const Incident &incident : small.mid(0, MostExamples)) {
        const QString particulars = incident.cause.title.section(": ", 1);
        examples << (particulars.isEmpty() ? whereOf(incident) : particulars);
    }
    row.title = Tr::tr("%1: %2 different causes").arg(kind, QString::number(small.size()));
    row.detail = examples.join(u" · ");
    return row;
}

CauseRow unexplainedRow(const QList<Subject> &subjects)
{
    const bool allRead = std::ranges::all_of(subjects, [](const Subject &subject) {
        const DiagnosisPtr &diagnosis = subject.entry->diagnosis;
        return diagnosis && diagnosis->depth == Diagnosis::Depth::Full;
    });
    QStringList symptoms;
    for (const Subject &subject : subjects.mid(0, MostExamples))
        symptoms << subject.mainFinding()->title();
    symptoms.removeDuplicates();
    const auto withGaps = std::ranges::count_if(subjects, [](const Subject &subject) {
        return subject.entry->diagnosis && !subject.entry->diagnosis->unread.isEmpty();
    });
    if (withGaps > 0)
        symptoms.prepend(Tr::tr("For %1, some evidence could not be read").arg(withGaps));
    return {.count = subjects.size(),
            .title = allRead ? Tr::tr("Nothing shows a cause") : Tr::tr("Not diagnosed yet"),
            .detail = symptoms.join(u" · "),
            .filter = "cause=none",
            .firstKey = subjects.first().key()};
}

} // namespace

QList<CauseRow> causeRows(const QList<Subject> &subjects)
{
    const Incidents incidents = findIncidents(subjects);
    QMap<QString, QList<Incident>> smallByKind;
    QHash<QString, QList<Incident>> largeByKind;
    QList<CauseRow> rows;
    for (const Incident &incident : incidents.ranked) {
        if (incident.subjects.size() < LargeIncident) {
            smallByKind[incident.cause.id].append(incident);
        } else {
            largeByKind[incident.cause.id].append(incident);
            rows.append(rowOf(incident));
        }
    }
    for (const QList<Incident> &small : std::as_const(smallByKind)) {
        if (small.size() >= FewestToGather && small.size() < incidents.ranked.size())
            rows.append(gatheredRow(small, largeByKind.value(small.first().cause.id)));
        else
            std::ranges::transform(small, std::back_inserter(rows), rowOf);
    }
    if (!incidents.unexplained.isEmpty())
        rows.append(unexplainedRow(incidents.unexplained));
    std::ranges::stable_sort(rows, {},
                             [](const CauseRow &row) { return std::pair(-row.count, row.mark); });
    return rows;
}

} // namespace sandscope
