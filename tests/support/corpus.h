#pragma once

#include "models/diagnosis/forks.h"

// The cases in tests/corpus. Each begins with "=== NAME" and lines of "KEY: VALUE", for the keys
// cause, line, part and title. Its sections begin with "--- status", "--- context",
// "--- log FORK", "--- log FORK/CONTAINER" or "--- refusal FORK".
namespace sandscope::test {

struct CorpusCase
{
    QString name;
    QString cause; ///< Its id. Empty where nothing shows one.
    QString line;  ///< A piece of the deciding line.
    QString part;  ///< The fork at fault, where there are several.
    QString title; ///< Where the case is about the wording.
    /// Called "pr-7", with each fork that a section names, or else the fork "checkout".
    Sandbox sandbox;
    ForkEvidence evidence;
};

QList<CorpusCase> corpus();

} // namespace sandscope::test
