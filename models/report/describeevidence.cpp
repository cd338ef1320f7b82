#include "models/report/describeevidence.h"

#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"

#include <algorithm>

namespace sandscope {
namespace {

int urgency(const TestExecution &execution)
{
    if (std::ranges::any_of(execution.checks, &Check::failed))
        return 0;
    return execution.phase == u"failed" || execution.diffs.of(u"red") > 0 ? 1 : 2;
}

} // namespace

Health probeHealth(const Probe &probe)
{
    if (probe.answered())
        return probe.hasToolFault() ? Health::Degraded : Health::Ok;
    return probe.outcome == Probe::Outcome::Failed ? Health::Failed : Health::Unknown;
}

Sheet describeProbe(const Probe &probe)
{
    Sheet sheet;
    sheet.begin(Tr::tr("Probe at %1").arg(exactTime(probe.time)));
    sheet.add({.label = Tr::tr("Result"), .value = probe.summary(), .health = probeHealth(probe)});
    sheet.add(Tr::tr("Cause"), probe.detail);
    sheet.add(Tr::tr("Missing"), probe.missingTools.join(u", "));
    sheet.add(Tr::tr("Server"), joined({probe.serverName, probe.serverVersion}, " "));
    sheet.add(Tr::tr("Protocol"), probe.protocolVersion);
    for (const QString &warning : probe.warnings)
        sheet.add(Tr::tr("Note"), warning);
    sheet.begin(Tr::tr("Steps"));
    for (const ProbeStep &step : probe.steps) {
        sheet.add(
            {.label = step.name,
             .value = joined({Tr::tr("%1 ms").arg(step.duration.count()), step.detail}, " · "),
             .health = step.succeeded ? Health::Ok : Health::Failed});
    }
    return sheet;
}

Sheet describeTests(QList<TestExecution> executions, const QDateTime &now)
{
    std::ranges::stable_sort(executions, {}, urgency);
    Sheet sheet;
    for (TestExecution &execution : executions) {
        sheet.begin(execution.name.isEmpty() ? execution.id : execution.name);
        std::ranges::stable_partition(execution.checks, &Check::failed);
        for (const Check &check : std::as_const(execution.checks)) {
            sheet.add({.label = check.name,
                       .value = check.failed() ? check.errors.join(u'\n') : Tr::tr("Passed"),
                       .health = check.failed() ? Health::Failed : Health::Ok});
        }
        sheet.add(Tr::tr("Run"), joined({phaseTitle(execution.phase),
                                         timeAgo(execution.created, now), execution.cause},
                                        " · "));
        sheet.addTally(Tr::tr("Traffic diffs"), execution.diffs);
    }
    return sheet;
}

Sheet describeMesh(const Sandbox &sandbox, const QList<MeshWorkload> &workloads)
{
    Sheet sheet;
    sheet.begin(Tr::tr("Baseline pods with the DevMesh sidecar, on %1").arg(sandbox.cluster));
    QSet<QString> seen;
    for (const Part &part : sandbox.parts) {
        const QString path = part.workload.path();
        if (path.isEmpty() || seen.contains(path))
            continue;
        seen.insert(path);
        const auto found = std::ranges::find(
            workloads, path, [](const MeshWorkload &mesh) { return mesh.workload.path(); });
        if (found == workloads.end() || found->pods.total() == 0)
            sheet.add(path, Tr::tr("Not in the analysis: DevMesh may not be enabled for it"));
        else
            sheet.addTally(path, found->pods);
    }
    return sheet;
}

QString jobLine(const Job &job, const QDateTime &now)
{
    QStringList parts{phaseTitle(job.phase)};
    if (job.started.isValid() && (job.finished.isValid() || job.phase == u"running"))
        parts << spanText(elapsed(job.started, job.finished.isValid() ? job.finished : now));
    if (job.exitCode)
        parts << Tr::tr("exit code %1").arg(*job.exitCode);
    return joined(parts << job.cause, " · ");
}

} // namespace sandscope
