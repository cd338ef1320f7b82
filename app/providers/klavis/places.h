#pragma once

#include "app/json/secrets.h"

namespace sandscope::klavis {

/// Everything under `auth_data` and `metadata`, and the servers' URLs.
const json::SecretPlaces &secretPlaces();

} // namespace sandscope::klavis
