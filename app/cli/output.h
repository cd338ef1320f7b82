#pragma once

#include "app/cli/invocation.h"
#include "models/report/jsonoutput.h"
#include "models/report/plaintext.h"

namespace sandscope::cli {

PlainText plainText(const Invocation &invocation);
Disclosure disclosure(const Invocation &invocation);

/// Prints a command's output, and gives its exit status.
ExitStatus conclude(const QString &output, bool failed);

} // namespace sandscope::cli
