#include "models/report/table.h"

#include "models/core/printable.h"
#include "models/core/times.h"

#include <QRegularExpression>

namespace sandscope {
namespace {

QString csvCell(const QString &text)
{
    static const QRegularExpression formula(R"(\A(?:\t|\s*[=+\-@＝＋－＠]))");
    static const QRegularExpression special("[\",;\t\n]");
    QString cell = printable(text);
    if (cell.contains(formula))
        cell.prepend(u'\'');
    return cell.contains(special) ? u'"' + cell.replace(u'"', "\"\"") + u'"' : cell;
}

/// The id of the cause, and the deciding line.
QStringList causeCells(const Entry &entry)
{
    if (!entry.diagnosis || !entry.diagnosis->cause)
        return {QString(), QString()};
    return {entry.diagnosis->cause->id, entry.diagnosis->evidence.value(0).text};
}

QString csvLine(QStringList cells)
{
    for (QString &cell : cells)
        cell = csvCell(cell);
    return cells.join(u',') + "\r\n";
}

} // namespace

QString problemText(const Entry &entry)
{
    // At the depth of the status, a cause mostly restates its finding, which has the times.
    const DiagnosisPtr &diagnosis = entry.diagnosis;
    const bool saysMore = diagnosis && diagnosis->cause && entry.isProblem()
                          && (diagnosis->depth != Diagnosis::Depth::Status
                              || diagnosis->cause->id != entry.findings.first().id());
    return saysMore ? diagnosis->cause->text : entry.mainFindingText();
}

Table exportTable(const QList<Subject> &subjects, bool fullIds)
{
    const bool withParts = std::ranges::any_of(subjects, &Subject::part);
    Table table{.header = {"connection", "provider", "name", "id", "health", "status", "problem",
                           "where", "created", "expires", "stale"}};
    if (withParts)
        table.header << "part"
                     << "part_health";
    table.header << "cause"
                 << "evidence"
                 << "tags";
    for (const Subject &subject : subjects) {
        const Entry &entry = *subject.entry;
        const Sandbox &sandbox = *entry.sandbox;
        const Part *part = subject.part();
        const Finding *about = part ? entry.findingAbout(*part) : nullptr;
        QStringList row{entry.source->name,
                        entry.source->provider,
                        sandbox.name,
                        shownId(sandbox, fullIds),
                        healthId(entry.health),
                        entry.statusText(),
                        about ? about->text() : problemText(entry),
                        sandbox.place(),
                        isoTime(sandbox.created),
                        isoTime(sandbox.expires),
                        subject.isCurrent() ? QStringLiteral("no") : QStringLiteral("yes")};
        if (withParts) {
            const std::optional<Health> health = part ? entry.partHealth(*part) : std::nullopt;
            row << (part ? part->name : QString()) << (health ? healthId(*health) : QString());
        }
        row << causeCells(entry);
        table.rows.append(row << (part ? part->server().tags : sandbox.tags).join(u", "));
    }
    return table;
}

QString csvText(const Table &table)
{
    QString text = csvLine(table.header);
    for (const QStringList &row : table.rows)
        text += csvLine(row);
    return text;
}

QString shownId(const Sandbox &sandbox, bool fullIds)
{
    return sandbox.idIsSecret && !fullIds ? sandbox.name : sandbox.id;
}

} // namespace sandscope
