#pragma once

#include "app/cli/loader.h"

namespace sandscope::cli {

ExitStatus runLogs(const Invocation &invocation, Loader &loader);

} // namespace sandscope::cli
