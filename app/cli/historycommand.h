#pragma once

#include "app/cli/invocation.h"
#include "models/core/clock.h"

namespace sandscope::cli {

/// `sandscope history`.
ExitStatus runHistory(const Invocation &invocation, Clock &clock);

} // namespace sandscope::cli
