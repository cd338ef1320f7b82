#include "models/diagnosis/podfaults.h"

#include "models/diagnosis/podprogress.h"
#include "models/diagnosis/quote.h"

#include <QRegularExpression>

#include <algorithm>

namespace sandscope {
namespace {

using Kind = PodFault::Kind;
using Step = PodStep;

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
                R"(container init was OOM-killed)"
                R"(|Memory cgroup out of memory)"),
        message(
            Kind::Evicted, Step::Ready,
            R"(The node was low on resource: |Pod ephemeral local storage usage exceeds)"
            R"(|Usage of EmptyDir volume \S+ exceeds|Container \S+ exceeded its local ephemeral)"),
        message(Kind::Refused, Step::Created,
                R"(admission webhook \S+ denied the request|failed calling webhook )"
                R"(|violates PodSecurity |ValidatingAdmissionPolicy .* denied request)"),
        message(Kind::NodeFails, Step::Mounted,
                R"(Failed to create pod sandbox|network is not ready: )"),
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
    return {rule.kind,
            rule.detailed,
            quotedLine(text.sliced(from).simplified()),
            text.sliced(start).simplified(),
            line.pod,
            line.container};
}

bool isOver(const Rule &rule, const PodLine &line, qsizetype index, const PodProgress &progress)
{
    // A startup probe is meant to fail until the process is up.
    static const QRegularExpression starting(
        R"((?:\bover \d+s\)|\s\d+s\s+kubelet).*Startup probe failed)");
    if (progress.hasPassed(rule.endsAt, line, index) || line.text.contains(starting))
        return true;
    // A pod that was refused never existed.
    if (rule.endsAt == Step::Created)
        return false;
    return progress.isGone(line.pod)
           || (progress.wasEvicted(line.pod) && rule.kind != Kind::Evicted);
}

} // namespace

PodReport findPodFaults(const QString &text)
{
    const QList<PodLine> lines = readPodText(text);
    const PodProgress progress(lines);
    PodReport report{.readyPods = progress.readyPods()};
    for (qsizetype i = 0; i < lines.size(); ++i) {
        const PodLine &line = lines.at(i);
        for (const Rule &rule : rules()) {
            const QRegularExpressionMatch match = rule.words.match(line.text);
            if (!match.hasMatch() || isOnlyMentioned(line.text, match))
                continue;
            if (!isOver(rule, line, i, progress))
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
    // A container's last state stays on show for as long as it runs.
    const auto isOldKill = [&progress](const PodFault &fault) {
        return fault.kind == Kind::OutOfMemory && progress.runsSteadily(fault.pod, fault.container);
    };
    if (std::ranges::none_of(report.faults, showsRestart)) {
        report.faults.removeIf(isFailedProbe);
        report.faults.removeIf(isOldKill);
    }
    return report;
}

} // namespace sandscope
