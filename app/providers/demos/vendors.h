#pragma once

#include "app/demo/demoserver.h"

namespace sandscope::demo {

/// Every vendor of the demo, for a server at `address`.
Vendors vendors(Clock &clock, const QString &address);

} // namespace sandscope::demo
