#pragma once

#include "models/domain/evidence.h"
#include "models/domain/probe.h"
#include "models/domain/sheet.h"

namespace sandscope {

Health probeHealth(const Probe &probe);

/// Without the tools, which are a list of their own.
Sheet describeProbe(const Probe &probe);

/// Executions with failed checks come first, and so do the failed checks within one.
Sheet describeTests(QList<TestExecution> executions, const QDateTime &now);

/// The analysis of the workloads that `sandbox` uses.
Sheet describeMesh(const Sandbox &sandbox, const QList<MeshWorkload> &workloads);

/// "failed · 2 min · exit code 1 · out of memory".
QString jobLine(const Job &job, const QDateTime &now);

} // namespace sandscope
