#pragma once

#include "app/cli/loader.h"

namespace sandscope::cli {

/// `sandscope watch`.
ExitStatus runWatch(const Invocation &invocation, Loader &loader);

} // namespace sandscope::cli
