#pragma once

#include "app/cli/loader.h"

namespace sandscope::cli {

ExitStatus runWhy(const Invocation &invocation, Loader &loader);

} // namespace sandscope::cli
