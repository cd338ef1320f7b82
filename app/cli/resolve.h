#pragma once

#include "app/cli/loader.h"

namespace sandscope::cli {

/// Loads the sources, and finds the one sandbox that the command is about. It complains when there
/// is none.
Subject resolve(const Invocation &invocation, Loader &loader);

/// The subject with what its list leaves out: the URLs and credentials of its servers, and whose
/// devbox it uses.
Subject withDetails(const Subject &subject, Loader &loader);

} // namespace sandscope::cli
