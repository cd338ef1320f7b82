#pragma once

#include "app/cli/loader.h"

namespace sandscope::cli {

/// `sandscope explain NAME`.
ExitStatus runExplain(const Invocation &invocation, Loader &loader);

} // namespace sandscope::cli
