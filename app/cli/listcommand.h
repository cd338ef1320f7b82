#pragma once

#include "app/cli/loader.h"

namespace sandscope::cli {

/// `sandscope list`.
ExitStatus runList(const Invocation &invocation, Loader &loader);

} // namespace sandscope::cli
