#pragma once

#include "app/services/history/database.h"
#include "app/services/history/history.h"

// Queries of the history. Each runs within a transaction.
namespace sandscope {

/// A problem or a gap that began before the range and reaches into it comes first.
ChangeList readChanges(Database &database, const History::Query &query, const QDateTime &now);

/// Also counts what differs between the last sighting and `subject`, though nothing recorded it.
QList<Change> readChangesBeforeBreak(Database &database, const Subject &subject);

} // namespace sandscope
