#include "app/cli/filtering.h"

#include "app/cli/console.h"
#include "models/core/folders.h"
#include "models/core/tr.h"
#include "models/domain/pastedline.h"

#include <QSettings>

namespace sandscope::cli {
namespace {

/// As chosen in the window.
Ownership storedOwnership()
{
    const QSettings settings(configPath("sandscope.conf"), QSettings::IniFormat);
    return {settings.value("window/ownerLabel", Ownership().label).toString(),
            settings.value("window/myName").toString()};
}

void waitForDirectories(Loader &loader)
{
    const Services &services = loader.services();
    const bool inTime = loader.waiter().waitUntil([&services] {
        return !services.devboxes.isBusy() && !services.users.isBusy()
               && !services.routeGroups.isBusy();
    });
    if (!inTime)
        loader.fail(Waiter::timedOut().cause);
}

void reportFailures(const Filter &filter, const FleetContext &context, Loader &loader)
{
    const bool needsOwners = filter.uses(FilterField::Owner) || filter.asksFor(u"mine");
    for (const SnapshotPtr &snapshot : loader.workspace().fleet()) {
        if (snapshot->section != Snapshot::Section::Main)
            continue;
        const QString problem = loader.services().devboxes.problem(*snapshot->source);
        if (needsOwners && !problem.isEmpty())
            loader.fail(Tr::tr("%1: The users of its devboxes are unknown. %2")
                            .arg(snapshot->title(), problem));
        const std::optional<Error> error = context.routeGroups.value(snapshot->source->id).error();
        if (error && filter.uses(FilterField::RouteGroup))
            loader.fail(Tr::tr("%1: Its route groups are unknown. %2")
                            .arg(snapshot->title(), error->cause));
    }
    if (filter.asksFor(u"mine") && !context.knowsMe())
        loader.fail(Tr::tr("is:mine: No login says who you are. Use owner=NAME instead."));
}

} // namespace

Filter loadFilter(const Invocation &invocation, Loader &loader)
{
    const ParsedFilter parsed = parseFilter(invocation.filterText);
    Filter filter = parsed.filter;
    if (filter.isEmpty())
        return filter;
    Services &services = loader.services();
    const Fleet fleet = services.workspace.fleet();
    const QDateTime now = services.workspace.clock().now();

    FleetContext context =
        services.fleetContext({.watched = services.watches.keys(), .ownership = storedOwnership()});
    filter.setContext(context);

    const bool needsWatches = filter.asksFor(u"watched") && !invocation.demo;
    if (needsWatches)
        services.watches.setLasting(true);
    if (!services.watches.problem().isEmpty())
        loader.fail(services.watches.problem());
    const bool needsMe = filter.asksFor(u"mine") || services.watches.asksFor(u"mine");

    // A word or a link that finds sandboxes as it is costs no further request.
    const bool needsAll = !parsed.looseWords.isEmpty() && filter.matching(fleet, now).isEmpty();
    if (needsAll || filter.uses(FilterField::Owner) || needsMe)
        services.devboxes.lookUp(allSubjects(fleet));
    if (needsAll || filter.uses(FilterField::RouteGroup))
        services.routeGroups.update();
    if (needsMe)
        services.users.lookUp();
    waitForDirectories(loader);

    context = services.fleetContext(context);
    if (needsWatches) {
        services.watches.setContext(context);
        context.watched = services.watches.keys();
    }
    reportFailures(filter, context, loader);
    if (const std::optional<Filter> pasted = filterForPastedLine(parsed, fleet, context, now)) {
        complain(Tr::tr(
            "--filter: Taking the sandboxes that the text mentions. The rest of it is ignored."));
        filter = *pasted;
    }
    filter.setContext(context);
    return filter;
}

} // namespace sandscope::cli
