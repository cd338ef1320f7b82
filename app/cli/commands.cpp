#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/loader.h"
#include "app/cli/probecommand.h"
#include "app/connections/pasted.h"
#include "models/core/text.h"
#include "models/core/tr.h"
#include "models/domain/filterparser.h"
#include "models/report/jsonoutput.h"
#include "models/report/markdown.h"
#include "models/report/plaintext.h"

namespace sandscope::cli {
namespace {

PlainText plainText(const Invocation &invocation)
{
    return {wantsColour(), invocation.revealSecrets};
}

Disclosure disclosure(const Invocation &invocation)
{
    return invocation.revealSecrets ? Disclosure::Everything : Disclosure::Masked;
}

ExitStatus conclude(const QString &output, bool failed)
{
    return print(output) && !failed ? Done : Failed;
}

ExitStatus list(const Invocation &invocation, Loader &loader)
{
    loader.load();
    const Fleet fleet = loader.workspace().fleet();
    const QDateTime now = loader.workspace().clock().now();
    QList<Subject> subjects = allSubjects(fleet);
    subjects.removeIf([&](const Subject &subject) {
        return !invocation.filter.matches(*subject.snapshot, *subject.entry, now);
    });

    QString output;
    if (invocation.output == u"json")
        output = jsonText(sandboxesJson(subjects, disclosure(invocation)));
    else if (subjects.isEmpty() && loader.hasFailed())
        output = QString(); // An empty table would read as "there are none".
    else if (invocation.output == u"csv")
        output = csvText(exportTable(subjects, invocation.revealSecrets));
    else if (invocation.output == u"markdown")
        output = markdownTable(exportTable(subjects, invocation.revealSecrets));
    else
        output = plainText(invocation).list(subjects, now);
    return conclude(output, loader.hasFailed());
}

QString ambiguity(const QString &name, const QList<Subject> &candidates)
{
    constexpr qsizetype MostShown = 20;
    QString text = name.isEmpty() ? Tr::tr("The file holds %1. Name one of them:")
                                  : Tr::tr("The name is ambiguous: it fits %1. Give more of it, or "
                                           "use --connection:");
    text = text.arg(sandboxCount(candidates.size()));
    for (const Subject &candidate : candidates.mid(0, MostShown))
        text += "\n  " + candidate.sandbox().name + "  " + candidate.source().title();
    return candidates.size() > MostShown ? text + "\n  …" : text;
}

/// The one sandbox that the command is about. It complains when there is none.
Subject resolve(const Invocation &invocation, Loader &loader)
{
    const QString linked = sandboxInLink(invocation.operand);
    const QString name = linked.isEmpty() ? invocation.operand : linked;
    // A whole name found in a main list is not worth the wait for Klavis's second request.
    loader.load([&name](const Fleet &fleet) {
        const auto isMainLoading = [](const SnapshotPtr &snapshot) {
            return snapshot->isLoading() && snapshot->section == Snapshot::Section::Main;
        };
        return std::ranges::none_of(fleet, isMainLoading)
               && std::ranges::any_of(lookUp(fleet, name), [&](const Subject &subject) {
                      return subject.sandbox().id == name;
                  });
    });
    Workspace &workspace = loader.workspace();
    const QList<Subject> found =
        name.isEmpty() ? allSubjects(workspace.fleet()) : lookUp(workspace.fleet(), name);
    if (found.size() == 1)
        return found.first();
    if (found.size() > 1) {
        complain(ambiguity(name, found));
        return {};
    }
    if (workspace.fleet().isEmpty())
        return {};
    const Result<QString> key =
        loader.waiter().await<QString>(std::bind_front(&Workspace::open, &workspace, name));
    if (key)
        return findSubject(workspace.fleet(), *key);
    complain(
        Tr::tr("\"%1\" was not found. %2").arg(Redactor::maskedUrl(name), key.error().message()));
    return {};
}

/// A hosted sandbox's list entry lacks its URL and credentials.
Subject withDetails(const Subject &subject, Loader &loader)
{
    Workspace &workspace = loader.workspace();
    const auto lacksUrl = [](const Part &part) {
        return part.kind == Part::Kind::Server && part.server().url.isEmpty();
    };
    if (std::ranges::none_of(subject.sandbox().parts, lacksUrl))
        return subject;
    const Result<void> fetched =
        loader.waiter().await<void>(std::bind_front(&Workspace::fetchDetails, &workspace, subject));
    if (!fetched)
        complain(Tr::tr("Only what the list holds is shown. %1").arg(fetched.error().message()));
    loader.waiter().waitUntil([&workspace] { return !workspace.isAssessing(); });
    return findSubject(workspace.fleet(), subject.key());
}

ExitStatus show(const Invocation &invocation, Loader &loader)
{
    Subject subject = resolve(invocation, loader);
    if (!subject)
        return Failed;
    subject = withDetails(subject, loader);
    DescribeOptions options{.now = loader.workspace().clock().now()};
    if (subject.source().kind == Source::Kind::Service)
        options.dashboardUrl =
            providerById(subject.source().provider)->dashboardUrl(subject.sandbox());
    const ExplanationPtr saved = loader.workspace().savedExplanation(subject.source());

    QString output;
    if (invocation.output == u"json")
        output = jsonText(sandboxJson(subject, disclosure(invocation)));
    else if (invocation.output == u"markdown")
        output = markdownReport(subject, options, saved.get(), invocation.revealSecrets);
    else
        output = plainText(invocation).sandbox(subject, options);
    return conclude(output, loader.hasFailed());
}

ExitStatus explain(const Invocation &invocation, Loader &loader)
{
    const Subject subject = resolve(invocation, loader);
    if (!subject)
        return Failed;
    Workspace &workspace = loader.workspace();
    ExplanationPtr explanation = workspace.savedExplanation(subject.source());
    bool failed = loader.hasFailed();
    if (workspace.inspector(subject.source())) {
        const Result<Explanation> answer = loader.waiter().await<Explanation>(
            std::bind_front(&Workspace::explain, &workspace, subject, invocation.mode));
        if (answer)
            explanation = std::make_shared<const Explanation>(*answer);
        else
            complain(answer.error().message());
        failed = failed || !answer;
    }

    if (invocation.output == u"json")
        return conclude(jsonText(explanationJson(*subject.entry, explanation.get())), failed);
    QString output = plainText(invocation).findings(*subject.entry);
    if (explanation)
        output += plainText(invocation).explanation(*explanation);
    else if (!workspace.inspector(subject.source()))
        output += u'\n' + noExplanationText(subject.source()) + u'\n';
    return conclude(output, failed);
}

} // namespace

ExitStatus run(const Invocation &invocation, Clock &clock)
{
    using Command = Invocation::Command;
    if (invocation.command == Command::Help)
        return conclude(helpText(invocation.operand), false);
    if (invocation.command == Command::Version)
        return conclude("sandscope " + QCoreApplication::applicationVersion() + u'\n', false);
    if (invocation.command == Command::Probe)
        return runProbe(invocation, clock);

    Loader loader(invocation, clock);
    if (invocation.command == Command::List) {
        const ExitStatus status = list(invocation, loader);
        // The process is about to end, and freeing a large fleet would take a sixth of its time.
        static auto &neverFreed = *new Fleet;
        neverFreed = loader.workspace().fleet();
        return status;
    }
    return invocation.command == Command::Show ? show(invocation, loader)
                                               : explain(invocation, loader);
}

} // namespace sandscope::cli
