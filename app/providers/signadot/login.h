#pragma once

#include "app/providers/vendortool.h"

namespace sandscope::signadot {

/// The CLI's configuration, and its login: in its keyring or, failing that, in its credentials
/// file.
const VendorTool &cliSetup();

/// Where the dashboard is, as the CLI would have it. It has no slash at its end.
QString dashboardRoot(const QProcessEnvironment &environment);

} // namespace sandscope::signadot
