#pragma once

#include "models/diagnosis/logverdict.h"
#include "models/diagnosis/podfaults.h"
#include "models/domain/diagnosis.h"

// The words for what is wrong with a pod. `who` is the fork's name, or stands in for one. The
// signatures still hold names, and the part, the place and the commands are left to the caller.
namespace sandscope {

Cause causeOfFault(const PodFault &fault, const QString &who);
/// `restarts` is whether Kubernetes says that the container keeps restarting.
Cause causeOfLog(const LogVerdict &verdict, const QString &who, bool restarts);

} // namespace sandscope
