#include "app/providers/signadot/causes.h"

#include "app/providers/signadot/facts.h"
#include "app/providers/signadot/hops.h"
#include "app/providers/signadot/remedies.h"
#include "models/core/redactor.h"
#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"
#include "models/diagnosis/findingcause.h"
#include "models/diagnosis/quote.h"

#include <QRegularExpression>

#include <algorithm>

namespace sandscope::signadot {
namespace {

using Source = Evidence::Source;

constexpr qsizetype MostEvidence = 8;

class Inquiry
{
public:
    Inquiry(const Entry &entry, const Readings &readings)
        : m_entry(entry)
        , m_sandbox(*entry.sandbox)
        , m_readings(readings)
    {}

    /// Why the sandbox is not ready, if anything shows it.
    std::optional<Conclusion> ofObstacle() const
    {
        const Finding *problem = mainProblem(m_entry);
        const Obstacle obstacle = obstacleOf(m_sandbox);
        if (problem && obstacle == Obstacle::Resource)
            return ofResource(causeOfFinding(m_entry, *problem));
        if (problem && obstacle == Obstacle::Routing)
            return ofRouting(causeOfFinding(m_entry, *problem));
        if (std::optional<Conclusion> found = ofForks())
            return found;
        if (!problem)
            return std::nullopt;
        const Cause cause = causeOfFinding(m_entry, *problem);
        if (std::optional<Conclusion> found = ofNamespace(cause))
            return found;
        return obstacle == Obstacle::Cluster ? std::optional(ofCluster(cause)) : std::nullopt;
    }

    /// For a finding about a tunnel, a test or a job.
    Conclusion ofFinding(const Finding &finding) const
    {
        const Cause cause = causeOfFinding(m_entry, finding);
        if (isAboutDevbox(finding))
            return ofDevbox(cause);
        std::optional<Conclusion> found;
        if (cause.id == u"checks-failed")
            found = diagnoseChecks(m_sandbox, cause, m_readings.tests);
        else if (cause.id == u"tests-failed")
            found = diagnoseTestRuns(m_sandbox, cause, m_readings.tests);
        else if (cause.id == u"red-diffs")
            found = diagnoseDiffs(cause, m_readings.tests);
        else if (cause.id == u"jobs-failed" && m_readings.job)
            found = diagnoseJob(m_sandbox, cause, *m_readings.job);
        return found.value_or(Conclusion{cause, {{.text = cause.text}}});
    }

private:
    std::optional<Conclusion> ofForks() const
    {
        std::optional<Conclusion> found = diagnoseForks(
            m_sandbox, {statusEvidence(m_sandbox).text, m_readings.logs, m_readings.context});
        if (found)
            found->cause.commands = podCommands(m_sandbox, found->cause);
        return found;
    }

    Conclusion ofResource(const Cause &cause) const
    {
        Cause read = cause;
        read.next = Tr::tr("Fix what the step reports, then delete the sandbox and apply it again. "
                           "Deleting may need --force, which leaves its resources behind.");
        return diagnoseResource(m_sandbox, read, m_readings.logs).value_or(Conclusion{cause});
    }

    /// The baseline that the message names or, failing that, the only one.
    Workload baseline() const
    {
        static const QRegularExpression path(R"(baseline ([a-z0-9-]+)/([a-z0-9.-]*[a-z0-9]))");
        const QRegularExpressionMatch named = path.match(m_sandbox.message);
        QList<Workload> all;
        for (const Part &part : m_sandbox.parts) {
            if (part.workload.nameSpace == named.captured(1) && named.hasMatch()
                && part.workload.name == named.captured(2))
                return part.workload;
            if (!part.workload.name.isEmpty())
                all.append(part.workload);
        }
        if (named.hasMatch())
            return {{}, named.captured(1), named.captured(2)};
        return all.size() == 1 ? all.first() : Workload();
    }

    Conclusion ofRouting(Cause cause) const
    {
        const Workload workload = baseline();
        if (workload.name.isEmpty())
            return {cause};
        cause.place = workload.path();
        cause.signature = m_sandbox.cluster;
        for (const Part &part : m_sandbox.parts) {
            if (part.workload.path() == workload.path()) {
                cause.part = part.name;
                cause.partKey = part.key;
            }
        }
        Conclusion found{cause, {statusEvidence(m_sandbox)}};
        const QString mesh = m_readings.cluster ? m_readings.cluster->mesh : QString();
        if (!mesh.isEmpty())
            blameMesh(found, workload, mesh);
        else if (m_readings.cluster || m_sandbox.message.contains(u"sidecar", Qt::CaseInsensitive))
            blameSidecar(found, workload);
        return found;
    }

    void blameMesh(Conclusion &found, const Workload &workload, const QString &mesh) const
    {
        Cause &cause = found.cause;
        cause.title = Tr::tr("No route to %1").arg(workload.name);
        cause.text = Tr::tr("%1 has no route for the baseline %2, so no request can reach the "
                            "sandbox.")
                         .arg(mesh, workload.path());
        cause.next = mesh == u"Istio"
                         ? Tr::tr("Give the baseline's Service a VirtualService, and check that "
                                  "its pods are in the mesh.")
                         : Tr::tr("Give the baseline's Service an HTTPRoute, and check that its "
                                  "pods are in the mesh.");
        cause.commands = meshCommands(workload, mesh);
        found.evidence.append(
            {Source::Cluster, Tr::tr("Cluster %1 routes with %2").arg(m_sandbox.cluster, mesh)});
    }

    void blameSidecar(Conclusion &found, const Workload &workload) const
    {
        Cause &cause = found.cause;
        cause.title = Tr::tr("No sidecar on %1").arg(workload.name);
        cause.text = Tr::tr("The baseline %1 has no DevMesh sidecar, so no request can reach the "
                            "sandbox.")
                         .arg(workload.path());
        cause.next =
            Tr::tr("Ask for the sidecar with an annotation on the baseline's pod template. "
                   "This restarts the baseline, which others use too.");
        cause.commands = sidecarCommands(workload);
        for (const MeshWorkload &analysed : m_readings.mesh) {
            if (analysed.workload.path() == workload.path()) {
                found.evidence.append(
                    {Source::Cluster,
                     Tr::tr("%1 of %2 pods of %3 lack the sidecar")
                         .arg(QString::number(analysed.pods.of(u"missing")),
                              QString::number(analysed.pods.total()), workload.path())});
            }
        }
    }

    std::optional<Conclusion> ofNamespace(Cause cause) const
    {
        const QStringList allowed = m_readings.cluster.value_or(Cluster()).allowedNamespaces;
        for (const Part &part : m_sandbox.parts) {
            const QString &space = part.workload.nameSpace;
            if (allowed.isEmpty() || space.isEmpty() || allowed.contains(space))
                continue;
            cause.title = withGist(Tr::tr("Namespace not allowed"), space, LongestGistInTitle);
            cause.text = Tr::tr("%1 is in the namespace %2, which cluster %3 does not allow.")
                             .arg(part.name, space, m_sandbox.cluster);
            cause.part = part.name;
            cause.partKey = part.key;
            cause.next = Tr::tr("Add the namespace to the operator's allowedNamespaces, or use a "
                                "baseline in one that is allowed.");
            cause.signature = space;
            const QString line = quotedLine(QString("allowedNamespaces: " + allowed.join(u", ")));
            return Conclusion{cause, {{Source::Cluster, line, part.key}}};
        }
        return std::nullopt;
    }

    Conclusion ofCluster(Cause cause) const
    {
        cause.title = Tr::tr("Not picked up by the cluster");
        cause.text = Tr::tr("Cluster %1 has not picked up the sandbox's latest spec.")
                         .arg(m_sandbox.cluster);
        cause.signature.clear();
        cause.commands = operatorCommands();
        if (!m_readings.cluster || m_readings.cluster->everConnected)
            return {cause};
        cause.text = Tr::tr("Cluster %1 has never connected to Signadot.").arg(m_sandbox.cluster);
        return {cause,
                {{Source::Cluster, Tr::tr("Cluster %1 has no operator").arg(m_sandbox.cluster)}}};
    }

    /// The times are absolute, since a diagnosis is kept while they pass.
    Evidence tunnelEvidence(const Cause &cause) const
    {
        const auto &connection = factsOf(m_sandbox).readiness->connection;
        const Part part = m_sandbox.parts.value(m_sandbox.indexOfPart(cause.partKey));
        QString text =
            Tr::tr("Tunnel for %1: %2").arg(part.name, tunnelStateTitle(part.tunnel.state));
        if (cause.id == u"devbox-gone") {
            text = connection->session ? Tr::tr("The devbox's lease ended at %1")
                                             .arg(isoTime(connection->session->validUntil))
                                       : Tr::tr("The devbox has no session");
        } else if (cause.id == u"tunnel-flapping") {
            text = cause.text;
        } else if (part.tunnel.lastConnected.isValid()) {
            text = Tr::tr("%1, last connected at %2").arg(text, isoTime(part.tunnel.lastConnected));
        }
        return {.text = text, .partKey = cause.partKey};
    }

    Conclusion ofDevbox(Cause cause) const
    {
        const bool gone = cause.id == u"devbox-gone";
        const QString id = m_sandbox.devbox.left(Redactor::ShortIdLength);
        // The id and not the name, so that reading the name does not split an incident.
        if (!id.isEmpty())
            cause.place = Tr::tr("devbox %1").arg(id);
        cause.commands = reconnectCommands(m_sandbox, !gone);
        Conclusion found{cause, {tunnelEvidence(cause)}};
        if (!m_readings.devboxes || id.isEmpty())
            return found;

        const auto devbox = std::ranges::find(*m_readings.devboxes, m_sandbox.devbox, &Devbox::id);
        if (devbox != m_readings.devboxes->end()) {
            nameDevbox(found, *devbox);
        } else if (gone) {
            found.cause.title = Tr::tr("Devbox removed");
            found.cause.text = Tr::tr("The devbox %1 is no longer registered, so the tunnels have "
                                      "nowhere to end.")
                                   .arg(id);
            found.cause.next =
                Tr::tr("Connect, and apply the sandbox again, which moves its tunnels "
                       "to your devbox. Or delete it.");
            found.evidence.prepend(
                {Source::Devbox, Tr::tr("The organisation's devboxes do not include %1").arg(id)});
        }
        return found;
    }

    static void nameDevbox(Conclusion &found, const Devbox &devbox)
    {
        Cause &cause = found.cause;
        const QString name =
            devbox.user.isEmpty() ? devbox.name : Tr::tr("%1 (%2)").arg(devbox.name, devbox.user);
        found.evidence.append({Source::Devbox, joined({name, devbox.platform}, ", ")});
        if (cause.id == u"devbox-gone") {
            cause.title = withGist(Tr::tr("Devbox offline"), name, LongestGistInTitle);
            cause.text = Tr::tr("The devbox %1 is offline.").arg(name);
        } else if (cause.id == u"tunnel-dropped") {
            cause.text = Tr::tr("The tunnel for %1 to %2 has dropped.").arg(cause.part, name);
        }
    }

    const Entry &m_entry;
    const Sandbox &m_sandbox;
    const Readings &m_readings;
};

void add(Diagnosis &diagnosis, const QList<Evidence> &lines)
{
    for (const Evidence &line : lines) {
        if (!line.text.isEmpty() && diagnosis.evidence.size() < MostEvidence
            && std::ranges::count(diagnosis.evidence, line.text, &Evidence::text) == 0)
            diagnosis.evidence.append(line);
    }
}

void offerExtension(Diagnosis &diagnosis, const Entry &entry)
{
    const auto expiring = std::ranges::find(entry.findings, QString("expiring"), &Finding::id);
    if (expiring == entry.findings.end() || entry.isProblem() || diagnosis.cause)
        return;
    const QStringList commands = extensionCommands(*entry.source, *entry.sandbox);
    diagnosis.cause = causeOfFinding(entry, *expiring);
    diagnosis.cause->commands = commands;
    if (!commands.isEmpty()) {
        diagnosis.cause->next =
            Tr::tr("To keep it for a day from now, send it back with a new TTL. "
                   "The next apply restores the template's.");
    }
    add(diagnosis, {{.text = "scheduledDeleteTime: " + isoTime(entry.sandbox->expires)}});
}

} // namespace

Obstacle obstacleOf(const Sandbox &sandbox)
{
    const std::optional<Readiness> &status = factsOf(sandbox).readiness;
    if (!status || status->ready)
        return Obstacle::None;
    if (status->reason == ResourceFailed)
        return Obstacle::Resource;
    if (status->reason == RoutingNotReady)
        return Obstacle::Routing;
    return status->reason.startsWith(u"Awaiting") ? Obstacle::Cluster : Obstacle::Forks;
}

bool isAboutDevbox(const Finding &finding)
{
    return finding.id() == u"devbox-gone" || finding.id().startsWith(u"tunnel-");
}

Diagnosis diagnose(const Entry &entry, const Readings &readings)
{
    const Inquiry inquiry(entry, readings);
    Diagnosis diagnosis{.depth = readings.depth, .unread = readings.unread};
    const bool ready = obstacleOf(*entry.sandbox) == Obstacle::None;
    const Finding *first = mainProblem(entry);
    if (!ready) {
        if (const std::optional<Conclusion> found = inquiry.ofObstacle()) {
            diagnosis.cause = found->cause;
            add(diagnosis, found->evidence);
        }
        if (diagnosis.evidence.size() < 2)
            add(diagnosis, {statusEvidence(*entry.sandbox)});
    }
    // A tunnel or a test is not why a sandbox is not ready, but its lines are worth showing.
    for (const Finding &finding : entry.findings) {
        if (!finding.isProblem() || (!ready && &finding == first)
            || diagnosis.evidence.size() == MostEvidence)
            continue;
        const Conclusion found = inquiry.ofFinding(finding);
        if (&finding == first)
            diagnosis.cause = found.cause;
        add(diagnosis, found.evidence);
    }
    diagnosis.hops = hopsOf(entry, diagnosis.cause);
    offerExtension(diagnosis, entry);
    return diagnosis;
}

} // namespace sandscope::signadot
