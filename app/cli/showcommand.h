#pragma once

#include "app/cli/loader.h"

namespace sandscope::cli {

/// `sandscope show NAME`.
ExitStatus runShow(const Invocation &invocation, Loader &loader);

} // namespace sandscope::cli
