#pragma once

#include "models/domain/diagnosis.h"
#include "models/domain/evidence.h"

namespace sandscope {

/// What asking for the log of one part gave.
struct PartLog
{
    QString partKey;
    QList<LogLine> lines;
    QString refusal; ///< The words of an error reply, which may be Kubernetes's.
};

struct ForkEvidence
{
    QString status; ///< The sandbox's reason and message.
    QList<PartLog> logs;
    QString context; ///< Free text about the pods and their events.
};

/// A cause and the lines that prove it, the deciding one first.
struct Conclusion
{
    Cause cause;
    QList<Evidence> evidence;
};

/// Why the forks of a sandbox are not available, if the evidence shows it. The cause has no
/// commands, since only the provider knows how its pods are labelled.
std::optional<Conclusion> diagnoseForks(const Sandbox &sandbox, const ForkEvidence &evidence);

} // namespace sandscope
