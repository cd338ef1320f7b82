#pragma once

#include "app/services/diagnosis/diagnoses.h"
#include "app/services/directories/routegroupdirectory.h"
#include "app/services/directories/userdirectory.h"
#include "app/services/evidence/devboxdirectory.h"
#include "app/services/explanations/explanations.h"
#include "app/services/history/history.h"
#include "app/services/ownmodel/conversations.h"
#include "app/services/probing/prober.h"
#include "app/services/watches/watches.h"
#include "app/services/workspace/workspace.h"
#include "models/domain/fleetcontext.h"

namespace sandscope {

/// Every feature, with no widget. The window and the commands each wire one of these to their own
/// interface.
struct Services
{
    Services(Clock &clock, const Workspace::Options &options,
             const History::Options &historyOptions = {});

    /// What the sheets of a sandbox need from the services.
    DescribeOptions describeOptions(const Subject &subject) const;
    /// The later of the answers of the provider's model and the user's own. Null if there is none.
    ExplanationPtr latestExplanation(const Subject &subject) const;
    /// `context`, with all of it that the services know brought up to date.
    FleetContext fleetContext(FleetContext context) const;

    Workspace workspace;
    History history;
    Watches watches{workspace.clock()};
    Prober prober{workspace};
    DevboxDirectory devboxes{workspace};
    RouteGroupDirectory routeGroups{workspace};
    UserDirectory users{workspace};
    Explanations explanations{workspace};
    Diagnoses diagnoses{workspace, explanations, history, prober};
    Conversations conversations{workspace, {workspace, diagnoses, explanations, history}};
};

/// Empty for the demo, whose sandboxes are on no dashboard.
QString dashboardUrl(const Subject &subject);

} // namespace sandscope
