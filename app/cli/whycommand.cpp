#include "app/cli/whycommand.h"

#include "app/cli/console.h"
#include "app/cli/diagnosing.h"
#include "app/cli/filtering.h"
#include "app/cli/output.h"
#include "app/cli/resolve.h"
#include "models/core/tr.h"
#include "models/report/diagnosisoutput.h"

namespace sandscope::cli {
namespace {

QList<Subject> matching(Loader &loader, const Filter &filter)
{
    return filter.matching(loader.workspace().fleet(), loader.workspace().clock().now());
}

QList<Subject> problems(Loader &loader, const Filter &filter)
{
    QList<Subject> subjects = matching(loader, filter);
    subjects.removeIf([](const Subject &subject) { return !subject.entry->isProblem(); });
    return subjects;
}

/// Returns false if the time ran out first.
bool diagnoseAll(const QList<Subject> &subjects, Loader &loader)
{
    Diagnoses &diagnoses = loader.services().diagnoses;
    const QObject context;
    QObject::connect(&diagnoses, &Diagnoses::changed, &context, [&diagnoses] {
        const auto [done, total] = diagnoses.progress();
        showProgress(total == 0 ? QString() : Tr::tr("Diagnosed %1 of %2…").arg(done).arg(total));
    });
    diagnoses.start(subjects);
    const bool inTime = loader.waiter().waitUntil(
        [&] { return !diagnoses.isRunning() && !loader.workspace().isAssessing(); });
    const auto [done, total] = diagnoses.progress();
    diagnoses.cancel();
    if (!inTime) {
        complain(Tr::tr("Timed out: %n sandbox(es) (was|were) judged by status alone.", nullptr,
                        int(total - done)));
    }
    return inTime;
}

/// The causes do not show this, and some may be missing for it.
void reportUnread(const QList<Subject> &subjects)
{
    QMap<Evidence::Source, std::pair<QSet<QString>, QString>> unread;
    for (const Subject &subject : subjects) {
        for (const UnreadEvidence &gap : subject.entry->diagnosis->unread) {
            unread[gap.source].first.insert(subject.key());
            unread[gap.source].second = gap.text;
        }
    }
    for (auto gap = unread.cbegin(); gap != unread.cend(); ++gap) {
        complain(Tr::tr("Not read for %n sandbox(es): %1. For example: %2", nullptr,
                        int(gap->first.size()))
                     .arg(evidenceSourceId(gap.key()), gap->second));
    }
}

void reportUnproven(Loader &loader, const Filter &filter)
{
    const auto count = std::ranges::count_if(matching(loader, filter), [](const Subject &subject) {
        return subject.entry->isUnproven();
    });
    if (count > 0) {
        complain(Tr::tr("No probe has shown that %n sandbox(es) (works|work). \"sandscope check\" "
                        "asks the servers.",
                        nullptr, int(count)));
    }
}

ExitStatus explainFleet(const Invocation &invocation, Loader &loader)
{
    loader.load();
    const Filter filter = loadFilter(invocation, loader);
    // Which sandboxes have a cause is known only afterwards.
    const bool byCause = filter.uses(FilterField::Cause);
    const bool inTime = diagnoseAll(problems(loader, byCause ? Filter() : filter), loader);
    const QList<Subject> subjects = problems(loader, filter);
    reportUnread(subjects);
    reportUnproven(loader, filter);

    const Incidents incidents = findIncidents(subjects);
    QString output;
    if (invocation.output == u"json")
        output = jsonText(incidentsJson(incidents));
    else if (subjects.isEmpty() && !loader.hasFailed())
        output = (invocation.filter.isEmpty() ? Tr::tr("No sandbox has a problem.")
                                              : Tr::tr("No sandbox that matches has a problem."))
                 + u'\n';
    else if (invocation.output == u"markdown")
        output = incidentsMarkdown(incidents);
    else
        output = plainText(invocation).incidents(incidents);
    return conclude(output, loader.hasFailed() || !inTime);
}

} // namespace

ExitStatus runWhy(const Invocation &invocation, Loader &loader)
{
    if (invocation.operand.isEmpty())
        return explainFleet(invocation, loader);
    const Subject subject = resolve(invocation, loader);
    if (!subject)
        return Failed;
    return conclude(diagnosisOutput(diagnosed(subject, Diagnosis::Depth::Full, loader), invocation),
                    loader.hasFailed());
}

} // namespace sandscope::cli
