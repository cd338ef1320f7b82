#pragma once

#include "models/diagnosis/forks.h"

// Why something that runs to an end failed: a resource's step, a job or a test. Each takes the
// cause that the status gave, and says more, or nothing where the evidence adds nothing.
namespace sandscope {

struct JobOutput
{
    Job job;
    QStringList out; ///< The last lines of each stream.
    QStringList err;
};

/// `logs` are those of the resource that the cause names, or of all if it names none.
std::optional<Conclusion> diagnoseResource(const Sandbox &sandbox, Cause cause,
                                           const QList<PartLog> &logs);
Conclusion diagnoseJob(const Sandbox &sandbox, Cause cause, const JobOutput &output);

/// Each of these takes the executions with the latest first.
std::optional<Conclusion> diagnoseChecks(const Sandbox &sandbox, Cause cause,
                                         const QList<TestExecution> &executions);
std::optional<Conclusion> diagnoseTestRuns(const Sandbox &sandbox, Cause cause,
                                           const QList<TestExecution> &executions);
std::optional<Conclusion> diagnoseDiffs(Cause cause, const QList<TestExecution> &executions);

} // namespace sandscope
