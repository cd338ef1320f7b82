#pragma once

#include "models/items/node.h"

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
};

QString columnTitle(Column column);
bool isTimeColumn(Column column);

/// Absent for a column that is not about time, and for a row that has no such time.
QDateTime cellTime(const Node &node, Column column);

/// `now` is by our clock.
QString cellText(const Node &node, Column column, const QDateTime &now);

/// Rich text in which whatever a server sent is escaped.
QString cellToolTip(const Node &node, Column column, const QDateTime &now);

/// The finding in the row's Problem column, or null.
const Finding *cellFinding(const Node &node);

} // namespace sandscope
