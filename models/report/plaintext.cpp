#include "models/report/plaintext.h"

#include "models/core/displaywidth.h"
#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"
#include "models/report/describeevidence.h"
#include "models/report/diagnosisoutput.h"
#include "models/report/table.h"

#include <array>

namespace sandscope {
namespace {

constexpr size_t ListColumns = 7;
constexpr size_t StatusColumn = 2;
using ListRow = std::array<QString, ListColumns>;

ListRow listRow(const Subject &subject, const QDateTime &ourTime, bool fullIds)
{
    const Entry &entry = *subject.entry;
    const Sandbox &sandbox = *entry.sandbox;
    const QDateTime now = subject.snapshot->serviceTime(ourTime);
    const QString none = QStringLiteral("-");
    return {oneLine(entry.source->name),
            oneLine(fullIds ? sandbox.id : sandbox.name),
            entry.statusText(),
            sandbox.place().isEmpty() ? none : oneLine(sandbox.place()),
            sandbox.since().isValid() ? spanText(elapsed(sandbox.since(), now)) : none,
            sandbox.expires.isValid() ? timeLeft(sandbox.expires, now) : none,
            oneLine(problemText(entry))};
}

} // namespace

PlainText::PlainText(bool colour, bool revealSecrets)
    : m_colour(colour)
    , m_revealSecrets(revealSecrets)
{}

QString PlainText::bold(const QString &text) const
{
    return m_colour ? "\x1b[1m" + text + "\x1b[0m" : text;
}

QString PlainText::coloured(const QString &text, Health health) const
{
    if (!m_colour)
        return text;
    static const std::array<QString, AllHealths.size()> codes{"31", "33", "36", "2", "32"};
    return "\x1b[" + codes.at(size_t(health)) + u'm' + text + "\x1b[0m";
}

QString PlainText::list(const QList<Subject> &subjects, const QDateTime &now) const
{
    std::vector<ListRow> rows{{Tr::tr("CONNECTION"), Tr::tr("NAME"), Tr::tr("STATUS"),
                               Tr::tr("WHERE"), Tr::tr("AGE"), Tr::tr("EXPIRES"),
                               Tr::tr("PROBLEM")}};
    rows.reserve(size_t(subjects.size()) + 1);
    for (const Subject &subject : subjects)
        rows.push_back(listRow(subject, now, m_revealSecrets));

    constexpr qsizetype WidestColumn = 64;
    std::array<qsizetype, ListColumns> widths{};
    for (const ListRow &row : rows) {
        for (size_t column = 0; column < ListColumns; ++column)
            widths.at(column) =
                std::clamp(displayWidth(row.at(column)), widths.at(column), WidestColumn);
    }

    QString text;
    for (size_t line = 0; line < rows.size(); ++line) {
        const ListRow &row = rows.at(line);
        const size_t columns = row.back().isEmpty() ? ListColumns - 1 : ListColumns;
        for (size_t column = 0; column < columns; ++column) {
            const QString &cell = row.at(column);
            if (line == 0)
                text += bold(cell);
            else if (column == StatusColumn)
                text += coloured(cell, subjects.at(qsizetype(line) - 1).entry->health);
            else
                text += cell;
            const qsizetype gap =
                std::max<qsizetype>(widths.at(column) - displayWidth(cell), 0) + 2;
            if (column + 1 < columns)
                text.resize(text.size() + gap, u' ');
        }
        text += u'\n';
    }
    return text;
}

QString PlainText::sheet(const Sheet &sheet) const
{
    QString text;
    for (const Sheet::Section &section : sheet.filledSections()) {
        text += u'\n' + bold(oneLine(section.title)) + u'\n';
        qsizetype width = 14;
        for (const Sheet::Row &row : section.rows)
            width = std::clamp<qsizetype>(displayWidth(row.label), width, 32);
        for (const Sheet::Row &row : section.rows) {
            QString value = printable(fullValue(row, m_revealSecrets));
            value.replace(u'\n', u'\n' + QString(width + 4, u' '));
            text += "  " + padded(oneLine(row.label), width) + "  "
                    + (row.health ? coloured(value, *row.health) : value) + u'\n';
        }
    }
    return text;
}

QString PlainText::heading(const Entry &entry) const
{
    return bold(oneLine(entry.sandbox->name)) + "  " + coloured(entry.statusText(), entry.health)
           + "  " + oneLine(entry.source->title()) + "\n\n";
}

QString PlainText::diagnosis(const Entry &entry) const
{
    const Diagnosis diagnosis = entry.diagnosis ? *entry.diagnosis : Diagnosis();
    QStringList evidence;
    for (const Evidence &line : diagnosis.evidence) {
        evidence << evidenceId(evidence.size()).leftJustified(4)
                        + evidenceSourceId(line.source).leftJustified(9) + line.text;
    }
    QStringList unread;
    for (const UnreadEvidence &gap : diagnosis.unread)
        unread << evidenceSourceId(gap.source).leftJustified(9) + gap.text;
    const Cause cause = diagnosis.cause.value_or(
        Cause{.next = entry.isProblem() ? entry.findings.first().next() : QString()});

    QStringList blocks;
    const auto add = [&](const QString &title, QStringList lines) {
        lines.removeAll(QString());
        for (QString &line : lines)
            line = "  " + oneLine(line) + u'\n';
        if (!lines.isEmpty())
            blocks << bold(title) + u'\n' + lines.join(QString());
    };
    add(Tr::tr("Cause (rule-based)"), {verdictText(entry)});
    add(Tr::tr("Evidence"), evidence);
    add(Tr::tr("Next"), QStringList{cause.next} + cause.commands);
    add(Tr::tr("Not read"), unread);
    return heading(entry) + blocks.join(u'\n');
}

QString PlainText::incidents(const Incidents &incidents) const
{
    QStringList blocks;
    const auto add = [&](const QString &title, const QString &next, const QList<Subject> &all) {
        QStringList lines = sandboxNames(all);
        for (QString &line : lines)
            line = "    " + oneLine(line);
        blocks << joined({bold(oneLine(title)), oneLine(next), lines.join(u'\n')}, "\n") + u'\n';
    };
    for (const Incident &incident : incidents.ranked)
        add(incident.text(), "  " + incident.cause.next, incident.subjects);
    if (!incidents.unexplained.isEmpty())
        add(unexplainedText(incidents.unexplained.size()), {}, incidents.unexplained);
    return blocks.join(u'\n');
}

QString PlainText::findings(const Entry &entry) const
{
    QString text = heading(entry) + bold(Tr::tr("Findings (rule-based)")) + u'\n';
    if (entry.findings.isEmpty())
        text += "  " + Tr::tr("None.") + u'\n';
    for (const Finding &finding : entry.findings) {
        text += "  " + severityId(finding.severity()).leftJustified(9) + oneLine(finding.text())
                + u'\n' + QString(11, u' ') + finding.next() + u'\n';
    }
    return text;
}

QString PlainText::sandbox(const Subject &subject, const DescribeOptions &options) const
{
    QString text = findings(*subject.entry) + sheet(describeSandbox(subject, options));
    if (subject.sandbox().hosted)
        return text;
    for (const Part &part : subject.sandbox().parts) {
        Sheet details = describePart(subject, part, options);
        // The devbox comes last in a tunnel's sheet, and has been shown with the sandbox.
        if (part.hasTunnel())
            details.sections.removeLast();
        for (Sheet::Section &section : details.sections)
            section.title = part.name + ": " + section.title;
        text += sheet(details);
    }
    return text;
}

QString PlainText::explanation(const Explanation &explanation) const
{
    QString text = u'\n' + bold(explanation.label()) + u'\n';
    if (!explanation.own) {
        text.prepend(u'\n' + bold(Tr::tr("Status sent with the reply")) + "\n  "
                     + explanation.statusLine + u'\n');
    }
    if (explanation.mode == ExplainMode::Explain)
        return text + printable(explanation.text).trimmed() + u'\n';
    for (const ContextMessage &message : explanation.messages) {
        const QString size = byteCount(message.content.toUtf8().size());
        text += u'\n' + bold(u'[' + oneLine(message.role) + ", " + size + u']') + u'\n'
                + printable(message.content).trimmed() + u'\n';
    }
    return text;
}

QString PlainText::probe(const Probe &probe) const
{
    Sheet facts = describeProbe(probe);
    facts.begin(Tr::tr("Tools"));
    for (const Tool &tool : probe.tools) {
        const QString about = clipped(oneLine(tool.description).trimmed(), 100);
        facts.add(tool.name, about.isEmpty() ? QStringLiteral("-") : about);
    }
    return sheet(facts).sliced(1);
}

} // namespace sandscope
