#pragma once

#include "app/services/history/database.h"
#include "app/services/history/sighting.h"

#include <limits>

// Changes and sightings as rows of the file. All of these run within a transaction.
namespace sandscope {

/// The end of a problem that has not ended.
inline constexpr qint64 Forever = std::numeric_limits<qint64>::max();

/// Absent for null.
QDateTime storedTime(const QVariant &milliseconds);

/// Also ends the sandbox's open problem, if `change` sets its health.
void insertChange(Database &database, qint64 list, const Change &change);

/// `rest` follows WHERE. In it, the change is `c` and its list is `l`.
QList<Change> selectChanges(Database &database, const QString &rest, const QVariantList &values);

/// Empty when the list has no such sandbox.
QByteArray selectSighting(Database &database, qint64 list, const QString &entryKey);

} // namespace sandscope
