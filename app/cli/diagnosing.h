#pragma once

#include "app/cli/loader.h"

namespace sandscope::cli {

/// The subject with its diagnosis. What does not come within the command's time counts as unread.
Subject diagnosed(const Subject &subject, Diagnosis::Depth depth, Loader &loader);

/// In the format that the command line asks for.
QString diagnosisOutput(const Subject &subject, const Invocation &invocation);

} // namespace sandscope::cli
