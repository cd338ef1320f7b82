#pragma once

#include <Qt>

namespace sandscope {

/// What the trees tell a delegate, beside Qt's own roles.
enum ItemRole {
    /// A Health as an int, in a Status cell that has one.
    HealthRole = Qt::UserRole,
    StaleRole,     ///< Whether the row is as last seen, and not current.
    UnprovenRole,  ///< Whether it is only leased: no probe has shown that it works.
    WatchedRole,   ///< In the first column.
    ExplainedRole, ///< In the first column: whether a model's answer is at hand.
    EmphasisRole,  ///< An Emphasis as an int.
    /// For a name or a place: a QList<qsizetype> of the positions that set it apart from the rest
    /// of its column.
    DistinctRole,
};

enum class Emphasis { Normal, Quiet, Strong };

} // namespace sandscope
