#pragma once

#include "models/domain/changes.h"
#include "models/domain/filter.h"

namespace sandscope {

/// For a sandbox that is no longer listed, of which `change` holds the name and the health and no
/// more. `snapshot` is a list of its source.
bool matchesByName(const Filter &filter, const Snapshot &snapshot, const Change &change,
                   const QDateTime &now);

/// Keeps the gaps, and the changes of the sandboxes that match. Returns how many it took out.
qsizetype filterChanges(QList<Change> &changes, const Filter &filter, const Fleet &fleet,
                        const QDateTime &now);

} // namespace sandscope
