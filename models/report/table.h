#pragma once

#include "models/domain/snapshot.h"

namespace sandscope {

/// Many rows, ready to be written in any of the tabular formats.
struct Table
{
    QStringList header;
    QList<QStringList> rows;
};

/// What is wrong, in a sentence: the cause where one is known, and else the main finding.
QString problemText(const Entry &entry);

/// One row for each subject, with stable column names and exact times.
Table exportTable(const QList<Subject> &subjects, bool fullIds);

/// RFC 4180. A cell that a spreadsheet would take for a formula gets a leading apostrophe.
QString csvText(const Table &table);

/// The id where it may be shown, otherwise the short name.
QString shownId(const Sandbox &sandbox, bool fullIds);

} // namespace sandscope
