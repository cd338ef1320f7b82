#pragma once

#include "app/cli/loader.h"

namespace sandscope::cli {

/// `sandscope check`.
ExitStatus runCheck(const Invocation &invocation, Loader &loader);

} // namespace sandscope::cli
