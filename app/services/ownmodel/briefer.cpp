#include "app/services/ownmodel/briefer.h"

#include "models/core/text.h"
#include "models/core/times.h"
#include "models/diagnosis/logverdict.h"
#include "models/report/describe.h"

#include <algorithm>

namespace sandscope {
namespace {

/// The part at fault or, failing that, the first that has a log.
const Part *suspectOf(const Subject &subject)
{
    const QList<Part> &parts = subject.sandbox().parts;
    const std::optional<Cause> &cause = subject.entry->diagnosis->cause;
    const auto found = cause && !cause->partKey.isEmpty()
                           ? std::ranges::find(parts, cause->partKey, &Part::key)
                           : std::ranges::find_if(parts, &Part::hasLog);
    return found == parts.end() ? nullptr : &*found;
}

/// A row's `value` is the masked one. Links are of no use to a model.
QStringList sheetLines(const Sheet &sheet)
{
    QStringList lines;
    for (const Sheet::Section &section : sheet.filledSections()) {
        for (const Sheet::Row &row : section.rows) {
            if (row.link.isEmpty())
                lines << joined({section.title, row.label}, ", ") + ": "
                             + (row.time.isValid() ? isoTime(row.time) : row.value);
        }
    }
    return lines;
}

QStringList statusLines(const Subject &subject, const QDateTime &now)
{
    const Entry &entry = *subject.entry;
    QStringList lines{entry.sandbox->name + " (" + entry.source->providerTitle
                          + "): " + entry.statusText(),
                      stalenessText(subject, now)};
    for (const Finding &finding : entry.findings)
        lines << "Finding: " + finding.text();
    const DescribeOptions options{.now = now, .mostRows = 50};
    if (const Part *suspect = suspectOf(subject)) {
        for (const QString &line : sheetLines(describePart(subject, *suspect, options)))
            lines << suspect->name + ", " + line;
    }
    return lines + sheetLines(describeSandbox(subject, options));
}

/// The lines of the container that the evidence points to, or else of all but the sidecars.
QStringList logLines(const QList<LogLine> &log, const Diagnosis &diagnosis)
{
    const auto quoted =
        std::ranges::find(diagnosis.evidence, Evidence::Source::Log, &Evidence::source);
    const QString origin = quoted == diagnosis.evidence.end() ? QString() : quoted->origin;
    const bool hasOrigin = std::ranges::find(log, origin, &LogLine::container) != log.end();
    QStringList lines;
    for (const LogLine &line : log) {
        if (hasOrigin ? line.container == origin : !isSidecar(line.container))
            lines << line.text;
    }
    return lines;
}

} // namespace

/// A briefing for which some reads are still out.
struct Briefer::Draft
{
    llm::Briefing briefing;
    std::function<void(llm::Briefing)> done;
    int readsOut = 0;

    bool isUnread(Evidence::Source source) const
    {
        const QList<UnreadEvidence> &unread = briefing.diagnosis.unread;
        return std::ranges::find(unread, source, &UnreadEvidence::source) != unread.end();
    }

    template<typename T>
    void finishRead(Evidence::Source source, const Result<T> &result)
    {
        if (!result && !isUnread(source))
            briefing.diagnosis.unread.append({source, result.error().cause});
        if (--readsOut == 0)
            done(std::move(briefing));
    }
};

Briefer::Briefer(Workspace &workspace, Diagnoses &diagnoses, Explanations &explanations,
                 History &history)
    : m_workspace(workspace)
    , m_diagnoses(diagnoses)
    , m_explanations(explanations)
    , m_history(history)
{}

void Briefer::read(const Subject &subject, QObject *context,
                   const std::function<void(llm::Briefing)> &done)
{
    const auto readTheRest = [this, context, done](const Subject &diagnosed) {
        const auto draft = std::make_shared<Draft>(
            Draft{{.diagnosis = *diagnosed.entry->diagnosis,
                   .status = statusLines(diagnosed, m_workspace.clock().now())},
                  done});
        readLog(diagnosed, context, draft);
        readContext(diagnosed, context, draft);
        readChanges(diagnosed, context, draft);
    };
    // The model must cite the evidence under the numbers that the user sees.
    const DiagnosisPtr &known = subject.entry->diagnosis;
    if (known && known->depth == Diagnosis::Depth::Full)
        post(context, std::bind_front(readTheRest, subject));
    else
        m_diagnoses.diagnose(subject, Diagnosis::Depth::Full, context, readTheRest);
}

void Briefer::readLog(const Subject &subject, QObject *context, const std::shared_ptr<Draft> &draft)
{
    LogReader *reader = m_workspace.capability(subject.source(), &Service::logReader);
    const Part *part = suspectOf(subject);
    if (!reader || !subject.listed || !part || !part->hasLog())
        return;
    ++draft->readsOut;
    draft->briefing.logName = part->name;
    reader->logs(subject.sandbox().id, {part->kind, part->name}, {}, m_workspace.redactor(subject),
                 context, [draft](const Result<QList<LogLine>> &log) {
                     if (log)
                         draft->briefing.log = logLines(*log, draft->briefing.diagnosis);
                     draft->finishRead(Evidence::Source::Log, log);
                 });
}

void Briefer::readContext(const Subject &subject, QObject *context,
                          const std::shared_ptr<Draft> &draft)
{
    // The provider's own instructions to its model are not passed on.
    const auto keep = [draft](const Explanation &explanation) {
        for (const ContextMessage &message : explanation.messages) {
            if (message.role == u"user")
                draft->briefing.context += message.content.split(u'\n');
        }
    };
    if (const ExplanationPtr saved = m_workspace.savedExplanation(subject.source()))
        keep(*saved);
    if (!m_explanations.canAsk(subject) || m_explanations.isOff(subject.source())
        || draft->isUnread(Evidence::Source::Context))
        return;
    ++draft->readsOut;
    m_explanations.fetch(subject, ExplainMode::Context, context,
                         [draft, keep](const Result<Explanation> &explanation) {
                             if (explanation)
                                 keep(*explanation);
                             draft->finishRead(Evidence::Source::Context, explanation);
                         });
}

void Briefer::readChanges(const Subject &subject, QObject *context,
                          const std::shared_ptr<Draft> &draft)
{
    constexpr qsizetype MostChanges = 20;
    ++draft->readsOut;
    m_history.changes({.entryKey = subject.key(), .most = MostChanges}, context,
                      [draft](const Result<ChangeList> &list) {
                          for (const Change &change : list.value_or(ChangeList()).changes)
                              draft->briefing.changes
                                  << isoTime(change.time) + ": " + change.text();
                          draft->finishRead(Evidence::Source::History, list);
                      });
}

} // namespace sandscope
