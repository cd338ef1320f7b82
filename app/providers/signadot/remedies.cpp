#include "app/providers/signadot/remedies.h"

#include "app/providers/signadot/routes.h"
#include "models/core/printable.h"

namespace sandscope::signadot {
namespace {

QString kubectl(const QString &nameSpace, const QString &rest)
{
    return "kubectl -n " + shellQuoted(nameSpace) + u' ' + rest;
}

/// Quoted only where it must be: a selector's "=" means nothing to a shell.
QString selectorOf(const Sandbox &sandbox)
{
    return "-l signadot.com/sandbox-routing-key=" + shellQuoted(sandbox.routingKey);
}

} // namespace

QStringList podCommands(const Sandbox &sandbox, const Cause &cause)
{
    QStringList commands;
    for (const Part &part : sandbox.parts) {
        const QString &space = part.workload.nameSpace;
        if (part.kind != Part::Kind::Fork || space.isEmpty() || sandbox.routingKey.isEmpty()
            || (!cause.partKey.isEmpty() && part.key != cause.partKey))
            continue;
        // A pod that a quota refuses does not exist, and the refusal is on its Deployment.
        if (cause.id == u"quota-exceeded") {
            commands << kubectl(space, "describe deployments " + selectorOf(sandbox))
                     << kubectl(space, "describe resourcequota,limitrange");
            continue;
        }
        commands << kubectl(space, "describe pods " + selectorOf(sandbox));
        if (cause.id == u"crash-loop" || cause.id == u"readiness-failing") {
            commands << kubectl(space, "logs " + selectorOf(sandbox)
                                           + " --all-containers --prefix --tail=-1");
        }
    }
    commands.removeDuplicates();
    return commands;
}

QStringList sidecarCommands(const Workload &baseline)
{
    const QString kind = baseline.kind.isEmpty() ? "deployment" : baseline.kind.toLower();
    if (baseline.nameSpace.isEmpty() || (kind != u"deployment" && kind != u"rollout"))
        return {};
    return {kubectl(baseline.nameSpace, "patch " + shellQuoted(kind + u'/' + baseline.name)
                                            + " --type merge -p "
                                            + R"('{"spec":{"template":{"metadata":{"annotations":)"
                                              R"({"sidecar.signadot.com/inject":"true"}}}}}')")};
}

QStringList meshCommands(const Workload &baseline, const QString &mesh)
{
    if (baseline.nameSpace.isEmpty())
        return {};
    return {kubectl(baseline.nameSpace,
                    mesh == u"Istio" ? QString("get virtualservices") : QString("get httproutes"))};
}

QStringList operatorCommands()
{
    return {"kubectl -n signadot get pods", "kubectl -n signadot logs deployment/agent --tail=100"};
}

QStringList reconnectCommands(const Sandbox &sandbox, bool hasSession)
{
    // The CLI needs the cluster whenever its configuration has more than one.
    QString connect = "signadot local connect";
    if (!sandbox.cluster.isEmpty())
        connect += " --cluster " + shellQuoted(sandbox.cluster);
    // While its daemon runs, the CLI refuses to connect.
    if (hasSession)
        return {"signadot local status", "signadot local disconnect", connect};
    return {connect};
}

// The CLI has no command for this, and its "apply" would move the tunnels to the caller's devbox.
// A TTL never counts from now, but the PUT itself is the update that this one counts from.
QStringList extensionCommands(const Source &source, const Sandbox &sandbox)
{
    const Result<QString> path = routes::Sandbox.fill({source.org, sandbox.id});
    if (!path || source.kind != Source::Kind::Service)
        return {};
    const QString curl =
        R"(curl -fsS -H "signadot-api-key: $SIGNADOT_API_KEY" )" + shellQuoted(source.url + *path);
    return {"body=$(" + curl + R"() && printf %s "$body" | jq '{spec} | )"
            + R"(.spec.ttl = {duration: "1d", offsetFrom: "updatedAt"} | )"
            + R"(del(.spec.endpoints, .spec.forks[]?.endpoints)' | )" + curl
            + " -X PUT -H 'Content-Type: application/json' --data-binary @- -o /dev/null"};
}

} // namespace sandscope::signadot
