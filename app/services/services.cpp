#include "app/services/services.h"

#include "app/providers/registry/registry.h"

namespace sandscope {

Services::Services(Clock &clock, const Workspace::Options &options,
                   const History::Options &historyOptions)
    : workspace(clock, options)
    , history(clock, historyOptions)
{
    QObject::connect(&workspace, &Workspace::polled, &history, &History::record);
    QObject::connect(&workspace, &Workspace::changed, &history, [this] {
        history.keepOnly(workspace.fleet());
        watches.update(workspace.fleet());
    });
}

DescribeOptions Services::describeOptions(const Subject &subject) const
{
    return {.now = workspace.clock().now(),
            .devboxes = devboxes.devboxes(),
            .devboxProblem = devboxes.problem(subject.source()),
            .dashboardUrl = dashboardUrl(subject),
            .routeGroups =
                routeGroups.groups().value(subject.source().id).namesHolding(subject.sandbox())};
}

FleetContext Services::fleetContext(FleetContext context) const
{
    context.devboxes = devboxes.devboxes();
    context.users = users.users();
    context.routeGroups = routeGroups.groups();
    context.nameInLink = [](const QString &link) {
        const QString name = nameOrIdIn(link);
        return name == link ? QString() : name;
    };
    return context;
}

ExplanationPtr Services::latestExplanation(const Subject &subject) const
{
    const ExplanationPtr theirs = explanations.answer(subject, ExplainMode::Explain).explanation;
    const ExplanationPtr own = conversations.answer(subject, ExplainMode::Explain).explanation;
    return own && (!theirs || own->time >= theirs->time) ? own : theirs;
}

QString dashboardUrl(const Subject &subject)
{
    if (subject.source().kind == Source::Kind::Demo)
        return {};
    return providerById(subject.source().provider)->dashboardUrl(subject.sandbox());
}

} // namespace sandscope
