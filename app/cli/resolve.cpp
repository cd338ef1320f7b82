#include "app/cli/resolve.h"

#include "app/cli/console.h"
#include "app/providers/registry/registry.h"
#include "models/core/text.h"
#include "models/core/tr.h"

namespace sandscope::cli {
namespace {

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

/// For "482" or "#482".
QList<Subject> ofPullRequest(const Fleet &fleet, const QString &text)
{
    const QString number = text.startsWith(u'#') ? text.sliced(1) : text;
    QList<Subject> subjects = allSubjects(fleet);
    subjects.removeIf([&number](const Subject &subject) {
        return number.isEmpty() || subject.sandbox().pullRequest.number != number;
    });
    return subjects;
}

} // namespace

Subject resolve(const Invocation &invocation, Loader &loader)
{
    const QString name = nameOrIdIn(invocation.operand);
    // A whole name found in a main list is not worth the wait for a provider's other lists.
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
    QList<Subject> found =
        name.isEmpty() ? allSubjects(workspace.fleet()) : lookUp(workspace.fleet(), name);
    if (invocation.command == Invocation::Command::Wait) {
        // A script that waits for pr-48 must not go on because pr-482 is ready.
        const auto isPartOfName = [&name](const Subject &subject) {
            const Sandbox &sandbox = subject.sandbox();
            return sandbox.id == sandbox.name && name != sandbox.name && name != sandbox.routingKey;
        };
        if (found.size() == 1 && isPartOfName(found.first()))
            complain(
                Tr::tr("wait takes a whole name, such as %1.").arg(found.first().sandbox().name));
        found.removeIf(isPartOfName);
    } else if (found.isEmpty()) {
        found = ofPullRequest(workspace.fleet(), name);
    }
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
    const bool couldNotLook = loader.hasFailed() && key.error().kind == Error::Kind::NotFound;
    complain(Tr::tr("\"%1\" was not found. %2")
                 .arg(name.startsWith(u'#') ? name : Redactor::maskedUrl(name),
                      couldNotLook ? Tr::tr("It may be in a list that could not be read.")
                                   : key.error().message()));
    return {};
}

Subject withDetails(const Subject &subject, Loader &loader)
{
    Workspace &workspace = loader.workspace();
    DevboxDirectory &devboxes = loader.services().devboxes;
    devboxes.lookUp({subject});
    loader.waiter().waitUntil([&devboxes] { return !devboxes.isBusy(); });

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

} // namespace sandscope::cli
