#pragma once

#include "app/providers/signadot/facts.h"

namespace sandscope::signadot {

/// See SandboxFacts::assess().
void assessSandbox(Entry &entry, const Facts &facts, const QDateTime &now);

/// Marks the sandboxes of one list that are not ready for the same reason on the same cluster.
void addSharedReasons(QList<Entry> &entries);

} // namespace sandscope::signadot
