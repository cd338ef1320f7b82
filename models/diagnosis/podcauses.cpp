#include "models/diagnosis/podcauses.h"

#include "models/core/text.h"
#include "models/core/tr.h"
#include "models/diagnosis/quote.h"

#include <QRegularExpression>

namespace sandscope {
namespace {

using Kind = PodFault::Kind;

/// The first group of `pattern` in `text`.
QString found(const QString &text, const QString &pattern)
{
    return QRegularExpression(pattern).match(text).captured(1);
}

Cause worded(const QString &id, const QString &title, const QString &text, const QString &detail,
             const QString &next)
{
    return {.id = id,
            .title = withGist(title, detail, LongestGistInTitle),
            .text = sentence(withGist(text, detail, LongestGistInText)),
            .next = next,
            .signature = joined({title, detail}, " ")};
}

struct RegistryAnswer
{
    QString words;
    QString title;
    QString text;
    QString next;
};

/// The first whose words match counts.
QList<RegistryAnswer> registryAnswers()
{
    const QString checkAccess =
        Tr::tr("Check the namespace's image pull secret, and that it may read this repository.");
    return {
        {R"(\b429\b|toomanyrequests|rate limit|QPS exceeded)",
         Tr::tr("Image pull rate-limited, 429"),
         Tr::tr("the registry limits the rate of pulls (429)"),
         Tr::tr("Pull with credentials or from a mirror, or wait.")},
        {R"(\b403\b|forbidden)", Tr::tr("Image pull refused, 403"),
         Tr::tr("the registry answers 403 Forbidden"), checkAccess},
        {R"(\b401\b|unauthorized|authentication required|no basic auth)",
         Tr::tr("Image pull refused, 401"), Tr::tr("the registry answers 401 Unauthorized"),
         checkAccess},
        {"denied|authorization failed", Tr::tr("Image pull denied"),
         Tr::tr("access is denied, or the repository does not exist"), checkAccess},
        {"no match for platform|no matching manifest", Tr::tr("Image built for another platform"),
         Tr::tr("it has no match for the node's platform"),
         Tr::tr("Build the image for the architecture of the nodes.")},
        {R"(not ?found|manifest unknown|\b404\b)", Tr::tr("Image not found"),
         Tr::tr("the registry answers that it is not found"),
         Tr::tr("Check the tag, and that the build has pushed it.")},
        {"x509|certificate", Tr::tr("Registry's certificate not trusted"),
         Tr::tr("the node does not trust the registry's certificate"),
         Tr::tr("Renew the certificate, or give the nodes its authority.")},
        {"no such host|timeout|deadline exceeded|connection re|unreachable",
         Tr::tr("Registry unreachable"), Tr::tr("the node cannot reach the registry"),
         Tr::tr("Check the registry's name, and the nodes' way to it.")},
        {"invalid reference|InvalidImageName|couldn't parse", Tr::tr("Invalid image name"),
         Tr::tr("its name is not valid"), Tr::tr("Correct the image in the sandbox's spec.")},
    };
}

Cause imagePull(const PodFault &fault, const QString &who)
{
    const QString image = found(fault.detail, R"re((?:image|reference|tag) "([^"]+)")re");
    const QString lead = image.isEmpty() ? Tr::tr("The image of %1 cannot be pulled").arg(who)
                                         : Tr::tr("%1 cannot pull %2").arg(who, image);
    const QString registry = found(image, R"(^([^/]+[.:][^/]+)/)");
    // A tag such as "pr-403" is no answer.
    static const QRegularExpression names(R"("[^"\s]*"|\S+/\S+)");
    const QString said = QString(fault.detail).remove(names);
    for (const RegistryAnswer &answer : registryAnswers()) {
        if (!said.contains(
                QRegularExpression(answer.words, QRegularExpression::CaseInsensitiveOption)))
            continue;
        return {.id = "image-pull",
                .title = answer.title,
                .text = sentence(withGist(lead, answer.text, LongestGistInText)),
                .next = answer.next,
                .signature = joined({answer.text, registry}, " ")};
    }
    return worded("image-pull", Tr::tr("Image pull fails"), lead,
                  fault.detailed ? fault.detail.section(": ", -1) : QString(),
                  Tr::tr("Check that the image exists and that the cluster may pull it. The pod's "
                         "events hold the registry's answer."));
}

Cause missingConfig(const PodFault &fault, const QString &who)
{
    const QString object =
        found(fault.detail,
              R"(((?i:secret|configmap|serviceaccount|persistentvolumeclaim)s? \S+ not found)"
              R"(|[Cc]ouldn't find key \S+ in \w+ [\w./-]+|references non-existent .*))");
    if (!object.isEmpty()) {
        return worded("missing-config", Tr::tr("Missing configuration"),
                      Tr::tr("%1 cannot start").arg(who), object,
                      Tr::tr("Create it in the fork's namespace, or correct the reference to it."));
    }
    if (fault.detail.contains(u"volume", Qt::CaseInsensitive)) {
        return worded("missing-config", Tr::tr("Volume cannot be mounted"),
                      Tr::tr("A volume of %1 cannot be mounted").arg(who), fault.detail,
                      Tr::tr("Check that the volume exists, and that the baseline does not hold "
                             "it for itself."));
    }
    return worded("missing-config", Tr::tr("Missing configuration"),
                  Tr::tr("The container of %1 cannot be configured, which usually means a missing "
                         "Secret or ConfigMap")
                      .arg(who),
                  {}, Tr::tr("The pod's events name what is missing."));
}

Cause unschedulable(const PodFault &fault, const QString &who)
{
    static const QRegularExpression counts(R"((?:^|(?<=, ))\d+ )");
    const QString reasons =
        found(fault.detail, R"((?:available|predicates):+ (.*?)(?:\.? preemption:|\. |\.?['"]?$))");
    Cause cause = worded("unschedulable", Tr::tr("Not schedulable"),
                         Tr::tr("No node can take %1").arg(who), reasons,
                         reasons.contains(u"Insufficient") || reasons.contains(u"Too many pods")
                             ? Tr::tr("Lower the fork's requests, delete unused sandboxes, or add "
                                      "nodes.")
                             : Tr::tr("Compare the fork's node selector, tolerations and volumes "
                                      "with the nodes."));
    // The counts change with every node that comes or goes, and the order with them.
    QStringList kinds = QString(reasons).remove(counts).split(", ");
    kinds.sort();
    cause.signature = kinds.join(", ");
    cause.title = withGist(Tr::tr("Not schedulable"), cause.signature, LongestGistInTitle);
    return cause;
}

Cause quota(const PodFault &fault, const QString &who)
{
    Cause cause = worded("quota-exceeded", Tr::tr("Over quota"),
                         Tr::tr("The namespace refuses the pod of %1").arg(who), fault.detail,
                         Tr::tr("Delete unused sandboxes, fit the fork's requests and limits to "
                                "the quota, or have it raised."));
    const QString name = found(fault.detail, R"(quota: ([\w.-]+))");
    if (!name.isEmpty()) {
        cause.title = withGist(Tr::tr("Over quota"), name, LongestGistInTitle);
        cause.signature = name;
    }
    return cause;
}

Cause evicted(const PodFault &fault, const QString &who)
{
    const QString resource = found(fault.detail, R"(low on resource: \[?([\w-]+))");
    if (resource.isEmpty()) {
        return worded("not-ready", Tr::tr("Evicted"), Tr::tr("%1 was evicted").arg(who),
                      fault.detail, Tr::tr("Write less to the pod's disk, or raise its limit."));
    }
    const QString id = resource == u"memory" ? QString("out-of-memory") : QString("not-ready");
    return worded(id, Tr::tr("Evicted, node low on %1").arg(resource),
                  Tr::tr("%1 was evicted, because its node ran low on %2").arg(who, resource), {},
                  Tr::tr("Make room on the node, or have the fork request as much as it uses."));
}

Cause nodeFails(const PodFault &fault, const QString &who)
{
    const bool ofNetwork = !found(fault.detail, R"((?i)(network|cni\b|IP address))").isEmpty();
    const QString lead = ofNetwork ? Tr::tr("The node cannot set up the network of %1")
                                   : Tr::tr("The node cannot set up the pod of %1");
    return worded(
        "not-ready", ofNetwork ? Tr::tr("No pod network") : Tr::tr("Node fails"), lead.arg(who),
        fault.detail.section(": ", -1),
        Tr::tr("Tell whoever runs the cluster. The fault is the node's, and not the fork's."));
}

/// What a probe got, without the pod's address.
QString probeAnswer(const QString &detail)
{
    static const QRegularExpression address(R"(Get "?http\S+ |dial tcp \S+ (?:connect: )?)");
    return detail.section(": ", 1).remove(address);
}

} // namespace

Cause causeOfFault(const PodFault &fault, const QString &who)
{
    switch (fault.kind) {
    case Kind::ImagePull:
        return imagePull(fault, who);
    case Kind::MissingConfig:
        return missingConfig(fault, who);
    case Kind::Unschedulable:
        return unschedulable(fault, who);
    case Kind::Quota:
        return quota(fault, who);
    case Kind::Refused:
        return worded(
            "not-ready", Tr::tr("Pod refused"),
            Tr::tr("The cluster refuses the pod of %1").arg(who), fault.detail,
            Tr::tr("Patch the fork to meet the policy, or ask whoever runs the cluster."));
    case Kind::NodeFails:
        return nodeFails(fault, who);
    case Kind::Evicted:
        return evicted(fault, who);
    case Kind::OutOfMemory:
        return worded("out-of-memory", Tr::tr("Killed for memory"),
                      Tr::tr("%1 is killed for using too much memory").arg(who), {},
                      Tr::tr("Raise the fork's memory limit with a patch, or find what uses more "
                             "than in the baseline."));
    case Kind::CannotStart:
        return worded("crash-loop", Tr::tr("Cannot start"),
                      Tr::tr("The container of %1 cannot start").arg(who),
                      fault.detailed ? found(fault.detail, R"(^(?:.*(?=exec: )|.*failed: )?(.*))")
                                     : QString(),
                      Tr::tr("Check the image's entry point and user against the pod's command "
                             "and security context."));
    case Kind::FailsLiveness:
        return worded("crash-loop", Tr::tr("Restarted by its probe"),
                      Tr::tr("%1 fails its liveness or startup probe, and is restarted").arg(who),
                      probeAnswer(fault.detail),
                      Tr::tr("Check the probe's path and port, or give it more time."));
    case Kind::Restarting:
        return worded("crash-loop", Tr::tr("Keeps restarting"),
                      Tr::tr("%1 keeps restarting").arg(who), {},
                      Tr::tr("Read the log of its previous run."));
    case Kind::FailsReadiness:
        break;
    }
    return worded("readiness-failing", Tr::tr("Readiness probe fails"),
                  Tr::tr("%1 runs, but fails its readiness probe").arg(who),
                  probeAnswer(fault.detail),
                  Tr::tr("Check the probe's path and port, and what that endpoint depends on."));
}

Cause causeOfLog(const LogVerdict &verdict, const QString &who, bool restarts)
{
    static const QRegularExpression memory(
        R"(OutOfMemory(?:Error|Exception)|\bout of memory|^MemoryError|memory allocation of \d+)");
    // A guess, or the memory of a server or a device that the process uses.
    static const QRegularExpression notItsOwn(
        R"((?i)perhaps out of memory|OOM command|maxmemory|\b(?:redis\.exceptions|psycopg|pq:|SQLSTATE|PSQL|CUDA))");
    if (verdict.gist.contains(memory) && !verdict.line.contains(notItsOwn)) {
        return worded("out-of-memory", Tr::tr("Out of memory"),
                      Tr::tr("%1 runs out of memory").arg(who), verdict.gist,
                      Tr::tr("Raise the runtime's heap and the fork's memory limit, or find what "
                             "uses more than in the baseline."));
    }
    const QString next = Tr::tr("Fix this in the fork's code or settings, and apply the sandbox "
                                "again.");
    if (verdict.kind == LogVerdict::Kind::LastWords
        || verdict.kind == LogVerdict::Kind::Repeating) {
        return worded("crash-loop", Tr::tr("Exits after"),
                      Tr::tr("%1 keeps restarting, and its last words are").arg(who), verdict.gist,
                      Tr::tr("Find what ends the process after this line. A container that "
                             "finishes is restarted too."));
    }
    const bool certain = restarts || verdict.kind == LogVerdict::Kind::Crash;
    const QString lead = certain ? Tr::tr("%1 crashes") : Tr::tr("The log of %1 ends in an error");
    Cause cause = worded("crash-loop", certain ? Tr::tr("Crashes") : Tr::tr("Stops at"),
                         lead.arg(who), verdict.gist, next);
    cause.signature = verdict.gist;
    return cause;
}

} // namespace sandscope
