#pragma once

#include "models/domain/snapshot.h"

namespace sandscope {

/// A sandbox, or one of its servers, about which a check learned nothing.
struct Skipped
{
    QString name; ///< The sandbox's.
    QString text;
    bool isGap = false; ///< It should have been probed, so the check cannot pass.
};

/// How a check went. The three tallies count servers.
struct CheckReport
{
    qsizetype checked = 0; ///< The sandboxes, without the idle ones.
    qsizetype probed = 0;
    qsizetype answered = 0;
    qsizetype needCredentials = 0;
    qsizetype failed = 0;
    QList<Skipped> skipped;
    /// The servers that answered, but had no namesake and no saved list to be compared with.
    QStringList uncompared;
    QList<Subject> problems;
    /// Set when no server could be reached at all, which says nothing about the servers.
    QString networkFault;
    bool cancelled = false;

    bool hasGaps() const;
    bool passed() const { return problems.isEmpty() && !hasGaps(); }

    /// "200 sandboxes checked, 3 have a problem. 1,600 servers probed: 1,584 answered, 16 failed."
    QString summary() const;
    /// A line for each reason, the commonest first: "12 skipped: It is idle."
    QStringList skippedLines() const;
};

} // namespace sandscope
