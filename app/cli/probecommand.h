#pragma once

#include "app/cli/invocation.h"
#include "models/core/clock.h"

namespace sandscope::cli {

/// `sandscope probe URL`.
ExitStatus runProbe(const Invocation &invocation, Clock &clock);

} // namespace sandscope::cli
