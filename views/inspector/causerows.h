#pragma once

#include "models/domain/snapshot.h"
#include "views/common/icons.h"

namespace sandscope {

/// One line of the ranking of causes.
struct CauseRow
{
    Mark mark = Mark::Unproven;
    qsizetype count = 0;
    QString title;
    QString detail;
    QString filter;   ///< The terms that find its sandboxes.
    QString firstKey; ///< The entry key of the first of them.

    bool operator==(const CauseRow &) const = default;
};

/// The largest first, with one row for the sandboxes that have no cause so far. Many small
/// incidents of one kind share a row, unless they are all there is.
QList<CauseRow> causeRows(const QList<Subject> &subjects);

} // namespace sandscope
