#include "models/diagnosis/podfaults.h"

#include "models/diagnosis/podtext.h"
#include "models/diagnosis/quote.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace sandscope {
namespace {

using Kind = PodFault::Kind;

/// The step in a pod's life that, once passed, shows a fault to be over.
enum class Step { Created, Scheduled, Mounted, Pulled, Ready };

struct Rule
{
    Kind kind;
    bool detailed;
    Step endsAt;
    QRegularExpression words;
};

/// The first that matches a line counts, so messages come before the reasons beside them.
const QList<Rule> &rules()
{
    const auto message = [](Kind kind, Step step, const QString &words) {
        return Rule{kind, true, step,
                    QRegularExpression(words, QRegularExpression::CaseInsensitiveOption)};
    };
    const auto reason = [](Kind kind, Step step, const QString &words) {
        return Rule{kind, false, step, QRegularExpression(R"((?<![\w-])(?:)" + words + R"()\b)")};
    };
    static const QList<Rule> all{
        message(Kind::ImagePull, Step::Pulled,
                R"(failed to (?:pull (?:and unpack )?image|inspect image|apply default image tag) )"
                R"(|failed to resolve (?:reference|image)\b|pull access denied for )"
                R"(|Container image \S+ is not present with pull policy of Never)"
                R"(|manifest for \S+ not found|Back-off pulling image \S+ ErrImagePull)"),
        message(Kind::MissingConfig, Step::Scheduled,
                R"(persistentvolumeclaim "[^"]+" (?:not found|is being deleted))"),
        message(Kind::MissingConfig, Step::Mounted,
                R"((?:MountVolume\.\w+|AttachVolume\.Attach) failed for volume)"
                R"((?!.*(?:failed to sync \w+ cache|not registered))|Multi-Attach error)"),
        message(Kind::MissingConfig, Step::Ready,
                R"(\b(?:secret|configmap|serviceaccount)s? ["'`][^"'`]+["'`] not found)"
                R"(|couldn't find key \S+ in (?:Secret|ConfigMap))"),
        message(
            Kind::Unschedulable, Step::Scheduled,
            R"(\b0/\d+ nodes are available|no nodes (?:are )?available (?:to schedule|that match))"),
        message(Kind::Quota, Step::Created,
                R"((?:exceeded|failed) quota: |m(?:ax|in)imum \w+ usage per (?:Container|Pod) is)"),
        message(Kind::OutOfMemory, Step::Ready,
                R"(The node was low on resource: memory|container init was OOM-killed)"
                R"(|Memory cgroup out of memory)"),
        message(Kind::CannotStart, Step::Mounted, R"(Failed to create pod sandbox)"),
        message(Kind::CannotStart, Step::Ready,
                R"(OCI runtime (?:create|start) failed|unable to start container process)"
                R"(|failed to create containerd task|container has runAsNonRoot and)"
                R"(|exec: "[^"]+": (?:executable file not found|stat |permission denied))"
                R"(|(?:Error: |spec: )no command specified|PostStartHook failed)"),
        message(Kind::FailsLiveness, Step::Ready,
                R"((?:Container \S+ )?failed (?:liveness|startup) probe)"),
        // A container that has crashed refuses every probe, so that answer says nothing new.
        message(Kind::FailsLiveness, Step::Ready, "Liveness probe failed(?!.*connection refused)"),
        message(Kind::FailsReadiness, Step::Ready,
                R"((?:Readiness|Startup) probe (?:failed|errored))"),
        reason(Kind::OutOfMemory, Step::Ready, "OOMKilled"),
        reason(Kind::ImagePull, Step::Pulled,
               "ErrImagePull|ImagePullBackOff|ErrImageNeverPull|InvalidImageName"
               "|[Bb]ack-off pulling image|trying and failing to pull image|image can't be pulled"),
        reason(Kind::MissingConfig, Step::Ready, "CreateContainerConfigError"),
        reason(Kind::MissingConfig, Step::Mounted, "Unable to (?:attach or )?mount volumes"),
        reason(Kind::Unschedulable, Step::Scheduled, "FailedScheduling|Unschedulable"),
        reason(Kind::CannotStart, Step::Ready,
               "RunContainerError|CreateContainerError|ContainerCannotRun|StartError"),
        reason(Kind::Restarting, Step::Ready,
               R"(CrashLoopBackOff|[Bb]ack-off (?:\w+ )?restarting failed container)"),
    };
    return all;
}

/// "No OOMKilled", "OOMKilled: false" and "look for OOMKilled" report nothing.
bool isOnlyMentioned(const QString &line, const QRegularExpressionMatch &match)
{
    static const QRegularExpression before(
        R"(\b(?i:no|not|never|without|nor|none|such as|e\.g\.|for example|(?:look|check) for)"
        R"(|whether)(?:,? (?:signs?|evidence|of|recent|any|containers?|pods?|restarts?|events?)"
        R"(|was|were|is|are|in|been|or|and|[A-Z][a-z]*[A-Z]\w+))*,? \W?$)");
    static const QRegularExpression after(R"(^"?\s*[:=]\s*"?(?i:false|0|no|none)(?![\w/]))");
    return line.first(match.capturedStart()).right(120).contains(before)
           || line.sliced(match.capturedEnd()).contains(after);
}

PodFault faultOf(const Rule &rule, const PodLine &line, qsizetype start)
{
    static const QRegularExpression column(R"(^.*(?:\S\s{2,}|\t| \| |\b[Mm]essage"?[:=] ?["']?))");
    QString text = line.text;
    if (text.startsWith(u'"') && text.endsWith(u'"') && rule.detailed)
        text.chop(1);
    // The other columns of an event say nothing that its message does not.
    const bool isEvent = rule.detailed || text.contains(u"Warning ") || text.contains(u"Normal ");
    const qsizetype from = isEvent ? column.match(text.first(start)).capturedLength() : 0;
    return {
        rule.kind, rule.detailed, quotedLine(text.sliced(from)), text.sliced(start).simplified(),
        line.pod,  line.container};
}

/// How far the text shows each pod to have come.
class Progress
{
public:
    explicit Progress(const QList<PodLine> &lines)
    {
        for (qsizetype i = 0; i < lines.size(); ++i) {
            noteSteps(lines.at(i), i);
            // "Successfully assigned" is often the first of a pod's events to name it.
            if (i > 0 && lines.at(i - 1).pod.isEmpty())
                noteSteps({.text = lines.at(i).text}, i);
            noteReadiness(lines.at(i));
        }
    }

    QStringList readyPods() const { return (m_ready - m_unready).values(); }

    bool hasPassed(Step step, const PodLine &line, qsizetype index) const
    {
        static const QRegularExpression image(R"re(image "([^"]+)")re");
        static const QRegularExpression refused(R"re(pods "([^"]+-)\w*" is forbidden)re");
        if (m_ready.contains(line.pod) && !m_unready.contains(line.pod))
            return true;
        // Without a pod's name, only the order of the lines ties them together.
        const qsizetype since = line.pod.isEmpty() ? index : -1;
        switch (step) {
        case Step::Created:
            return m_created.value(refused.match(line.text).captured(1), -1) > index;
        case Step::Scheduled:
            return std::max(m_scheduled.value(line.pod, -1), m_mounted.value(line.pod, -1)) > since;
        case Step::Mounted:
            return m_mounted.value(line.pod, -1) > since;
        case Step::Pulled:
            return hasPulled(line.pod, image.match(line.text).captured(1), index);
        case Step::Ready:
            break;
        }
        return false;
    }

private:
    bool hasPulled(const QString &pod, const QString &image, qsizetype index) const
    {
        // "Error: ErrImagePull" names no image, and is over when the last named failure is.
        const QString failed = image.isEmpty() ? m_lastFailedImage.value(pod) : image;
        return m_pulled.value({pod, failed}, -1) > index;
    }

    void noteSteps(const PodLine &line, qsizetype index)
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

    void noteReadiness(const PodLine &line)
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

    QSet<QString> m_ready;
    QSet<QString> m_unready;
    /// The last line that shows each step, by pod.
    QHash<QString, qsizetype> m_created; ///< By the name that a ReplicaSet's pods begin with.
    QHash<QString, qsizetype> m_scheduled;
    QHash<QString, qsizetype> m_mounted;
    QHash<std::pair<QString, QString>, qsizetype> m_pulled; ///< By pod and image.
    QHash<QString, QString> m_lastFailedImage;
};

} // namespace

PodReport findPodFaults(const QString &text)
{
    const QList<PodLine> lines = readPodText(text);
    const Progress progress(lines);
    PodReport report{.readyPods = progress.readyPods()};
    for (qsizetype i = 0; i < lines.size(); ++i) {
        const PodLine &line = lines.at(i);
        for (const Rule &rule : rules()) {
            const QRegularExpressionMatch match = rule.words.match(line.text);
            if (!match.hasMatch() || isOnlyMentioned(line.text, match))
                continue;
            if (!progress.hasPassed(rule.endsAt, line, i))
                report.faults.append(faultOf(rule, line, match.capturedStart()));
            break;
        }
    }
    // A liveness probe that fails now and then restarts nothing.
    const auto isFailedProbe = [](const PodFault &fault) {
        return fault.detail.startsWith(u"Liveness probe failed", Qt::CaseInsensitive);
    };
    const auto showsRestart = [&](const PodFault &fault) {
        return fault.kind == Kind::Restarting
               || (fault.kind == Kind::FailsLiveness && !isFailedProbe(fault));
    };
    if (std::ranges::none_of(report.faults, showsRestart))
        report.faults.removeIf(isFailedProbe);
    return report;
}

} // namespace sandscope
