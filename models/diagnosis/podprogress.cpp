#include "models/diagnosis/podprogress.h"

#include <QRegularExpression>

#include <algorithm>

namespace sandscope {
namespace {

constexpr int FewRestarts = 2;

QString replicaSetOf(const QString &pod)
{
    return pod.section(u'-', 0, -2);
}

QString deploymentOf(const QString &pod)
{
    return pod.section(u'-', 0, -3);
}

} // namespace

PodProgress::PodProgress(const QList<PodLine> &lines)
{
    for (qsizetype i = 0; i < lines.size(); ++i) {
        noteSteps(lines.at(i), i);
        // "Successfully assigned" is often the first of a pod's events to name it.
        if (i > 0 && lines.at(i - 1).pod.isEmpty())
            noteSteps({.text = lines.at(i).text}, i);
        noteReadiness(lines.at(i));
        noteExistence(lines.at(i));
        noteRuns(lines.at(i));
    }
}

bool PodProgress::hasPassed(PodStep step, const PodLine &line, qsizetype index) const
{
    static const QRegularExpression image(R"re(image "([^"]+)")re");
    static const QRegularExpression refused(
        R"re((?|replicaset/(\S+)|pods "([^"]+)-\w*" is forbidden))re");
    if (m_ready.contains(line.pod) && !m_unready.contains(line.pod))
        return true;
    // Without a pod's name, only the order of the lines ties them together.
    const qsizetype since = line.pod.isEmpty() ? index : -1;
    switch (step) {
    case PodStep::Created:
        return m_created.value(refused.match(line.text).captured(1) + u'-', -1) > index;
    case PodStep::Scheduled:
        return std::max(m_scheduled.value(line.pod, -1), m_mounted.value(line.pod, -1)) > since;
    case PodStep::Mounted:
        return m_mounted.value(line.pod, -1) > since;
    case PodStep::Pulled:
        return hasPulled(line.pod, image.match(line.text).captured(1), index);
    case PodStep::Ready:
        break;
    }
    return false;
}

bool PodProgress::hasPulled(const QString &pod, const QString &image, qsizetype index) const
{
    // "Error: ErrImagePull" names no image, and is over when the last named failure is.
    const QString failed = image.isEmpty() ? m_lastFailedImage.value(pod) : image;
    return m_pulled.value({pod, failed}, -1) > index;
}

void PodProgress::noteSteps(const PodLine &line, qsizetype index)
{
    static const QRegularExpression step(
        R"re(Created pod: (\S+-)\w+|(Successfully assigned|PodScheduled\W+True))re"
        R"re(|Successfully pulled image "([^"]+)"|Failed to pull image "([^"]+)")re"
        R"re(|(Pulling image|already present on machine|(?:Started|Created) container)re"
        R"re(|Container (?:started|created)|restarting failed container|probe failed))re");
    const QRegularExpressionMatch match = step.match(line.text);
    const int found = match.lastCapturedIndex();
    if (found == 1)
        m_created.insert(match.captured(1), index);
    if (found == 2)
        m_scheduled.insert(line.pod, index);
    if (found == 3)
        m_pulled.insert({line.pod, match.captured(3)}, index);
    if (found == 4)
        m_lastFailedImage.insert(line.pod, match.captured(4));
    if (found >= 3)
        m_mounted.insert(line.pod, index);
}

void PodProgress::noteReadiness(const PodLine &line)
{
    static const QRegularExpression ready(
        R"re(\b(?i:ready)"?[\s:=]+"?(?i:true)\b|\b([1-9]\d*)/\1 +(?:Running|(?i:ready)))re"
        R"re(|\b(?i:ready)[\s:=]+([1-9]\d*)/\2\b|\bRunning,? and [Rr]eady)re");
    static const QRegularExpression unready(
        R"re(\b(?i:ready)"?[\s:=]+"?(?i:false)\b|\b(\d+)/(?!\1\b)\d+ +(?:[A-Z]|ready))re"
        R"re(|\b(?i:ready)[\s:=]+(\d+)/(?!\2\b)|(?i:\bnot ?ready|\bwaiting\b"?(?::|$)))re"
        R"re(|\bPending\b|(?<!Error: )\b(?:\w+BackOff|CreateContainer\w*Error)\b)re");
    if (line.text.contains(unready))
        m_unready.insert(line.pod);
    else if (!line.pod.isEmpty() && line.text.contains(ready))
        m_ready.insert(line.pod);
}

bool PodProgress::isGone(const QString &pod) const
{
    const QSet<QString> live = m_listed.value(deploymentOf(pod));
    if (pod.isEmpty() || live.contains(pod))
        return false;
    return !live.isEmpty() || m_deleted.contains(pod) || m_deleted.contains(replicaSetOf(pod));
}

bool PodProgress::runsSteadily(const QString &pod, const QString &container) const
{
    const InPod key(pod, container);
    return m_running.contains(key) && m_restarts.contains(key)
           && m_restarts.value(key) <= FewRestarts;
}

void PodProgress::noteExistence(const PodLine &line)
{
    static const QRegularExpression deleted(
        R"((?|Deleted pod: ([a-z0-9-]+)|Scaled down replica set (\S+) (?:from \d+ )?to 0\b))");
    static const QRegularExpression revived(R"(Scaled up replica set (\S+))");
    static const QRegularExpression status(
        R"(^(?:Status:|\S+(?:\s+\S+)?\s+(\d+)/\d+)\s+([A-Z]\w+))");
    static const QRegularExpression evicted(R"(\bEvicted\b|The node was low on resource)");
    m_deleted.insert(deleted.match(line.text).captured(1));
    m_deleted.remove(revived.match(line.text).captured(1));
    if (line.pod.isEmpty())
        return;
    const QRegularExpressionMatch state = status.match(line.text);
    const bool isRow = state.capturedLength(1) > 0 && line.text.contains(line.pod);
    if (line.text.contains(evicted))
        m_evicted.insert(line.pod);
    else if (state.captured(2) == u"Terminating")
        m_deleted.insert(line.pod);
    else if (isRow && state.captured(2) != u"ContainerStatusUnknown")
        m_listed[deploymentOf(line.pod)].insert(line.pod);
}

void PodProgress::noteRuns(const PodLine &line)
{
    static const QRegularExpression run(
        R"re(^(?:State:\s+Running|"?running"?:|(?:Restart Count|"?restartCount"?):\s*(\d+)))re");
    const QRegularExpressionMatch match = run.match(line.text);
    const InPod key(line.pod, line.container);
    if (match.capturedLength(1) > 0)
        m_restarts.insert(key, std::max(m_restarts.value(key), match.captured(1).toInt()));
    else if (match.hasMatch())
        m_running.insert(key);
}

} // namespace sandscope
