#pragma once

#include "app/providers/provider.h"

namespace sandscope::signadot {

const Provider &provider();

} // namespace sandscope::signadot
