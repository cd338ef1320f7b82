#include "app/cli/commands.h"

#include "app/cli/checkcommand.h"
#include "app/cli/explaincommand.h"
#include "app/cli/historycommand.h"
#include "app/cli/listcommand.h"
#include "app/cli/logscommand.h"
#include "app/cli/output.h"
#include "app/cli/probecommand.h"
#include "app/cli/showcommand.h"
#include "app/cli/waitcommand.h"
#include "app/cli/watchcommand.h"
#include "app/cli/whycommand.h"

#include <QCoreApplication>

namespace sandscope::cli {

ExitStatus run(const Invocation &invocation, Clock &clock)
{
    using Command = Invocation::Command;
    const auto withSources = [&](ExitStatus (*command)(const Invocation &, Loader &)) {
        Loader loader(invocation, clock);
        return command(invocation, loader);
    };
    switch (invocation.command) {
    case Command::List:
        return withSources(runList);
    case Command::Show:
        return withSources(runShow);
    case Command::Why:
        return withSources(runWhy);
    case Command::Logs:
        return withSources(runLogs);
    case Command::Wait:
        return withSources(runWait);
    case Command::Check:
        return withSources(runCheck);
    case Command::Explain:
        return withSources(runExplain);
    case Command::Watch:
        return withSources(runWatch);
    case Command::History:
        return runHistory(invocation, clock);
    case Command::Probe:
        return runProbe(invocation, clock);
    case Command::Version:
        return conclude("sandscope " + QCoreApplication::applicationVersion() + u'\n', false);
    case Command::Help:
    case Command::Window:
        break;
    }
    return conclude(helpText(invocation.operand), false);
}

} // namespace sandscope::cli
