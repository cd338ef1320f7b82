#pragma once

#include "models/domain/fleetcontext.h"
#include "models/items/node.h"
#include "models/items/roles.h"

// What stands in each column for each kind of row.
namespace sandscope {

enum class Column {
    Name,
    Holder, ///< The name of the sandbox, for a part that stands away from it.
    Sandbox,
    Status,
    Problem,
    Target,
    Where,
    Age,
    Expires,
    Updated,
    LastConnected,
    Tags,
    Connection,
    RoutingKey,
    Description,
    Owner,
    PullRequest,
    RouteGroups,
    Tools,
    Label,
};

/// What a cell needs beside its row.
struct CellContext
{
    const FleetContext &fleet;
    QDateTime now; ///< By our clock.
    QString label; ///< The key of the label that Column::Label shows.
};

QString columnTitle(Column column);
bool isTimeColumn(Column column);
/// Whether it holds names that tend to differ only in their middle or at their end.
bool isNameColumn(Column column);

/// Absent for a column that is not about time, and for a row that has no such time.
QDateTime cellTime(const Node &node, Column column);

QString cellText(const Node &node, Column column, const CellContext &context);

/// Rich text in which whatever a server sent is escaped.
QString cellToolTip(const Node &node, Column column, const CellContext &context);

Emphasis cellEmphasis(const Node &node, Column column);

/// "4 failing".
QString healthCountText(Health health, int count);

} // namespace sandscope
