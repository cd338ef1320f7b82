#include "app/services/services.h"

#include "app/providers/registry/registry.h"

namespace sandscope {

Services::Services(Clock &clock, const Workspace::Options &options)
    : workspace(clock, options)
{}

DescribeOptions Services::describeOptions(const Subject &subject) const
{
    return {.now = workspace.clock().now(),
            .devboxes = devboxes.devboxes(),
            .devboxProblem = devboxes.problem(subject.source()),
            .dashboardUrl = dashboardUrl(subject)};
}

QString dashboardUrl(const Subject &subject)
{
    if (subject.source().kind == Source::Kind::Demo)
        return {};
    return providerById(subject.source().provider)->dashboardUrl(subject.sandbox());
}

} // namespace sandscope
