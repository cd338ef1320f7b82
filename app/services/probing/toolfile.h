#pragma once

#include "app/services/probing/toolcensus.h"

// The file that `check --save` writes and `check --expect` reads. It holds no id and no URL.
namespace sandscope {

Result<ToolLists> readToolLists(const QString &path);

/// Replaces the file whole, or leaves it as it was.
Result<void> saveToolLists(const ToolLists &lists, const QString &path);

} // namespace sandscope
