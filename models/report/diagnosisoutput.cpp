#include "models/report/diagnosisoutput.h"

#include "models/core/printable.h"
#include "models/core/secretshapes.h"
#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"
#include "models/report/markdown.h"

namespace sandscope {
namespace {

const Diagnosis &diagnosisOf(const Entry &entry)
{
    static const Diagnosis none;
    return entry.diagnosis ? *entry.diagnosis : none;
}

/// One line as code, in which a chat shows no link, mention or emphasis.
QString codeSpan(const QString &text)
{
    QString fence = "`";
    while (text.contains(fence))
        fence += u'`';
    const QString gap = fence.size() > 1 ? QString(" ") : QString();
    return fence + gap + oneLine(text) + gap + fence;
}

QString unreadSources(const Diagnosis &diagnosis)
{
    QStringList sources;
    for (const UnreadEvidence &unread : diagnosis.unread)
        sources.append(evidenceSourceId(unread.source));
    sources.removeDuplicates();
    return sources.isEmpty() ? QString() : Tr::tr("Not read: %1.").arg(sources.join(u", "));
}

QString namesLine(const QList<Subject> &subjects)
{
    constexpr qsizetype MostNames = 5;
    QStringList names = sandboxNames(subjects.mid(0, MostNames));
    for (QString &name : names)
        name = codeSpan(name);
    if (subjects.size() > MostNames)
        names.append(Tr::tr("and %1 more").arg(subjects.size() - MostNames));
    return names.join(u", ");
}

} // namespace

QString verdictText(const Entry &entry)
{
    const Diagnosis &diagnosis = diagnosisOf(entry);
    if (diagnosis.cause)
        return diagnosis.cause->text;
    if (entry.health == Health::Ok && !entry.isProblem()) {
        const auto answered = int(std::ranges::count_if(entry.probes, &Probe::answered));
        return joined({Tr::tr("Its status shows nothing wrong."),
                       answered > 0 ? Tr::tr("%n server(s) answered a probe.", nullptr, answered)
                                    : QString()},
                      " ");
    }
    return joined({entry.mainFindingText(), Tr::tr("Nothing that was read shows a cause.")}, " ");
}

QJsonObject diagnosisJson(const Subject &subject, Disclosure disclosure)
{
    const Diagnosis &diagnosis = diagnosisOf(*subject.entry);
    QJsonArray evidence;
    for (const Evidence &line : diagnosis.evidence) {
        evidence.append(QJsonObject{{"id", evidenceId(evidence.size())},
                                    {"source", evidenceSourceId(line.source)},
                                    {"text", line.text}});
    }
    QJsonArray unread;
    for (const UnreadEvidence &gap : diagnosis.unread)
        unread.append(QJsonObject{{"source", evidenceSourceId(gap.source)}, {"text", gap.text}});
    QJsonObject object = sandboxJson(subject, disclosure);
    object.insert(u"evidence", evidence);
    object.insert(u"unread", unread);
    return object;
}

QJsonArray incidentsJson(const Incidents &incidents)
{
    QJsonArray array;
    const auto add = [&array](const QJsonValue &id, const QString &text,
                              const QList<Subject> &all) {
        array.append(QJsonObject{{"id", id},
                                 {"text", text},
                                 {"sandboxes", QJsonArray::fromStringList(sandboxNames(all))}});
    };
    for (const Incident &incident : incidents.ranked)
        add(incident.cause.id, incident.text(), incident.subjects);
    if (!incidents.unexplained.isEmpty())
        add({}, unexplainedText(incidents.unexplained.size()), incidents.unexplained);
    return array;
}

QString shortReply(const Subject &subject, const QString &link)
{
    const Entry &entry = *subject.entry;
    const Diagnosis &diagnosis = diagnosisOf(entry);
    const Cause cause = diagnosis.cause.value_or(
        Cause{.next = entry.findings.isEmpty() ? QString() : entry.findings.first().next()});
    // It goes to a chat, and a log can quote a secret that the spec never held.
    QStringList lines{"**" + markdownLiteral(entry.sandbox->name) + "** ("
                      + markdownLiteral(entry.statusText())
                      + "): " + markdownLiteral(maskSecretShapes(verdictText(entry)))};
    if (!diagnosis.evidence.isEmpty() && diagnosis.evidence.first().text != cause.text)
        lines << Tr::tr("Evidence: %1")
                     .arg(codeSpan(maskSecretShapes(diagnosis.evidence.first().text)));
    if (!cause.next.isEmpty())
        lines << Tr::tr("Next: %1").arg(markdownLiteral(cause.next));
    // Commands that belong together, such as those that reconnect, stay together.
    if (!cause.commands.isEmpty())
        lines << codeSpan(cause.commands.join(u"; "));
    const QString asOf = Tr::tr("As of %1.").arg(isoTime(subject.snapshot->lastSuccess));
    lines << joined(
        {subject.source().kind == Source::Kind::Demo ? Tr::tr("This is demo data.") : QString(),
         subject.isCurrent() ? QString() : asOf, unreadSources(diagnosis)},
        " ")
          << oneLine(link);
    return joined(lines, "  \n") + u'\n';
}

QStringList diagnosisMarkdown(const Entry &entry)
{
    if (!entry.diagnosis)
        return {};
    const Diagnosis &diagnosis = *entry.diagnosis;
    const Cause cause = diagnosis.cause.value_or(Cause());
    QStringList lines;
    for (const Evidence &line : diagnosis.evidence) {
        lines << "- " + evidenceId(lines.size()) + " (" + evidenceSourceId(line.source) + ") "
                     + codeSpan(line.text);
    }
    for (const UnreadEvidence &gap : diagnosis.unread) {
        lines << "- "
                     + markdownLiteral(
                         Tr::tr("Not read (%1): %2").arg(evidenceSourceId(gap.source), gap.text));
    }
    QStringList blocks{"### " + Tr::tr("Cause (rule-based)"),
                       markdownLiteral(joined({verdictText(entry), cause.next}, " ")),
                       lines.join(u'\n')};
    if (!cause.commands.isEmpty())
        blocks << markdownFenced(cause.commands.join(u'\n'));
    blocks.removeAll(QString());
    return blocks;
}

QString incidentsMarkdown(const Incidents &incidents)
{
    QString text;
    for (const Incident &incident : incidents.ranked)
        text +=
            "- " + markdownLiteral(incident.text()) + " (" + namesLine(incident.subjects) + ")\n";
    if (!incidents.unexplained.isEmpty()) {
        text += "- " + unexplainedText(incidents.unexplained.size()) + " ("
                + namesLine(incidents.unexplained) + ")\n";
    }
    return text;
}

QString unexplainedText(qsizetype count)
{
    return Tr::tr("%n sandbox(es) with no cause found", nullptr, int(count));
}

QStringList sandboxNames(const QList<Subject> &subjects)
{
    QStringList names;
    for (const Subject &subject : subjects)
        names.append(subject.sandbox().name);
    return names;
}

} // namespace sandscope
