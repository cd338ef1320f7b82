#pragma once

#include "models/items/cells.h"

namespace sandscope {

/// Sorts every level below `node`, and sets each child's row and parent. Sources, and the parts
/// under a sandbox, keep their order. Rows with nothing in the column come last in both directions.
void arrange(Node &node, Column column, Qt::SortOrder order);

} // namespace sandscope
