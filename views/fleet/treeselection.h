#pragma once

#include "views/common/selection.h"

namespace sandscope {

class FleetTree;

/// What the rows picked in `tree` stand for. `lastFocus` stands in for a row that has left `fleet`.
Selection selectionIn(const FleetTree &tree, const Fleet &fleet, const Subject &lastFocus);

} // namespace sandscope
