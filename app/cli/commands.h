#pragma once

#include "app/cli/invocation.h"
#include "models/core/clock.h"

namespace sandscope::cli {

/// Carries out any command but the window.
ExitStatus run(const Invocation &invocation, Clock &clock);

} // namespace sandscope::cli
