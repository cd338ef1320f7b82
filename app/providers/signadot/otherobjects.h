#pragma once

#include "app/json/value.h"

namespace sandscope::signadot {

/// Refuses a saved object that is of another kind than a sandbox, and names that kind. Most of
/// Signadot's objects have a name, a spec and a status, and none says what it is.
Result<void> checkIsSandbox(json::Value object);

} // namespace sandscope::signadot
