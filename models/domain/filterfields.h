#pragma once

#include "models/domain/fleetcontext.h"

// The fields of the filter, and what each reads from a sandbox and from a part.

namespace sandscope {

enum class FilterField {
    Text,
    Link,
    Entries, ///< Those that a pasted line mentions.
    Age,
    Expires,
    // The rest have a name, and values.
    Benchmark,
    Cause,
    Cluster,
    Connection,
    Finding,
    Health,
    Is,
    Label,
    Owner,
    Provider,
    PullRequest,
    Reason,
    RouteGroup,
    Server,
    Status,
    Tag,
};

/// By the name that is typed.
const QMap<QString, FilterField> &namedFilterFields();

/// All that `is:` takes.
QStringList filterStates();

/// The values that a term is compared with. Some may be empty.
QStringList fieldValues(FilterField field, const Snapshot &snapshot, const Entry &entry,
                        const FleetContext &context);
QStringList fieldValues(FilterField field, const Entry &entry, const Part &part);

} // namespace sandscope
