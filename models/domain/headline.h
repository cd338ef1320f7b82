#pragma once

#include "models/domain/snapshot.h"

namespace sandscope {

/// What is wrong with a sandbox or a part, in the few words that a row has room for.
struct Headline
{
    QString text;         ///< Empty when all is well.
    bool isFault = false; ///< False for a remark, and while no cause is known.
};

/// Null while the diagnosis shows none, and once the problem is over.
const Cause *causeOf(const Entry &entry);

/// The first finding about `part`, or about anything if that is null. It is never a success.
const Finding *headlineFinding(const Entry &entry, const Part *part = nullptr);

/// The cause where one is known, and else that finding.
Headline headlineOf(const Entry &entry, const Part *part = nullptr);

/// The headline in whole sentences, with the next step.
QStringList headlineDetails(const Entry &entry, const Part *part = nullptr);

} // namespace sandscope
