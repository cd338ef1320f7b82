#pragma once

#include "app/providers/klavis/facts.h"

namespace sandscope::klavis {

/// See SandboxFacts::assess().
void assessSandbox(Entry &entry, const Facts &facts, const QDateTime &now);

/// Marks the servers of one list that are in error under the same name.
void addSharedServerErrors(QList<Entry> &entries);

} // namespace sandscope::klavis
