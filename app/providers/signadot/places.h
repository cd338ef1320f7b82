#pragma once

#include "app/json/secrets.h"

namespace sandscope::signadot {

/// Literal values of variables, files and arguments, patches, and the parameters of resources.
const json::SecretPlaces &secretPlaces();

} // namespace sandscope::signadot
