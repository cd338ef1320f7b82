#pragma once

#include "app/providers/provider.h"

namespace sandscope::test {

/// A provider that exists only in the tests, with a shape of its own. GET /boxes gives
/// [{"box": "name", "state": "running", "endsAt": "...", "note": "...", "vault": {"KEY": "..."}}].
const Provider &thirdProvider();

} // namespace sandscope::test
