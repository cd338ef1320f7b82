#pragma once

#include "app/providers/provider.h"

namespace sandscope::klavis {

const Provider &provider();

} // namespace sandscope::klavis
