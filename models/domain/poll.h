#pragma once

#include "models/domain/snapshot.h"

namespace sandscope {

/// A list as one successful poll found it. It comes again when a probe adds to it.
struct Poll
{
    SnapshotPtr snapshot;
    QDateTime asked;       ///< When the request was made. The reply came at `lastSuccess`.
    QDateTime nextBy;      ///< A later poll than this leaves a gap.
    bool unbroken = false; ///< No poll was missed since the one before.
};

/// Differs for two sources whose rows must not be compared, as after a connection is pointed at
/// another organisation.
QString historyKey(const Source &source);
QString historyKey(const Snapshot &snapshot);

} // namespace sandscope
