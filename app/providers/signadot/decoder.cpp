#include "app/providers/signadot/decoder.h"

#include "models/core/interned.h"
#include "models/core/text.h"
#include "models/core/tr.h"

#include <algorithm>

namespace sandscope::signadot {
namespace {

using json::Value;
using Group = Setting::Group;

Tunnel decodeTunnel(Value health)
{
    Tunnel tunnel{.lastCheck = health["lastCheckTime"].time(),
                  .lastConnected = health["lastConnectedTime"].time()};
    if (health["connected"].flag())
        tunnel.state = Tunnel::State::Connected;
    else if (tunnel.lastConnected.isValid())
        tunnel.state = Tunnel::State::Dropped;
    else if (health.isObject())
        tunnel.state = Tunnel::State::NeverConnected;
    return tunnel;
}

Tally phaseTally(Value phaseCounts)
{
    Tally tally;
    for (const Value entry : phaseCounts.items()) {
        if (const qint64 count = entry["count"].count(); count > 0)
            tally.counts.append({displayName(entry["phase"].text()), count});
    }
    return tally;
}

Tally namedTally(Value object, std::initializer_list<std::string_view> names)
{
    Tally tally;
    for (const std::string_view name : names) {
        if (const qint64 count = object[name].count(); count > 0)
            tally.counts.append({interned(name), count});
    }
    return tally;
}

/// The CLI writes a status that holds nothing as an object of nulls.
bool saysNothing(Value value)
{
    if (value.isObject()) {
        return std::ranges::all_of(value.members(), saysNothing, &Value::Member::second);
    }
    return value.isArray() ? value.items().empty() : value.text().isEmpty();
}

std::optional<DevboxConnection> decodeConnection(Value connection)
{
    if (!connection.isObject() || (!connection["devbox"].isString() && saysNothing(connection)))
        return std::nullopt;
    DevboxConnection result{.devbox = displayName(connection["devbox"].text())};
    if (const Value session = connection["session"]; session.isObject()) {
        result.session = {session["id"].text(), session["createdAt"].time(),
                          session["renewedAt"].time(), session["validUntil"].time()};
    }
    return result;
}

/// A status without its free text.
Readiness decodeFacts(Value status)
{
    const Value tests = status["testExecutions"];
    Readiness readiness{.ready = status["ready"].flag(),
                        .progressing = status["progressing"].flag(),
                        .deletion = status["scheduledDeleteTime"].time(),
                        .connection = decodeConnection(status["connection"]),
                        .jobs = phaseTally(status["jobs"]["phaseCounts"]),
                        .tests = phaseTally(tests["phaseCounts"]),
                        .checks = namedTally(tests["checks"], {"passed", "failed"}),
                        .diffs = namedTally(tests["trafficDiffs"], {"green", "yellow", "red"})};
    for (const Part::Kind kind : {Part::Kind::Local, Part::Kind::Forward}) {
        for (const Value entry : status[kind == Part::Kind::Local ? "local" : "forwards"].items()) {
            if (entry.isObject()) {
                readiness.tunnels.append({kind, displayName(entry["name"].text()),
                                          decodeTunnel(entry["tunnel"]["health"])});
            }
        }
    }
    return readiness;
}

std::optional<Readiness> decodeReadiness(Value status, const Redactor &redactor)
{
    if (!status.isObject() || (!status["ready"].isPresent() && saysNothing(status)))
        return std::nullopt;
    Readiness readiness = decodeFacts(status);
    readiness.reason = redactor.scrub(status["reason"].text());
    readiness.message = redactor.scrub(status["message"].text());
    return readiness;
}

/// "from secret db/password". A reference holds no secret itself.
QString referenceText(Value valueFrom)
{
    for (const auto &[kind, source] : valueFrom.members()) {
        if (!source.isPresent())
            continue;
        static const QString form = Tr::tr("from %1 %2");
        const QString where =
            joined({source.text(), source["name"].text(), source["forkOf"]["name"].text(),
                    source["key"].text(), source["outputKey"].text(), source["expression"].text()},
                   QStringLiteral("/"));
        return interned(form.arg(kind, where));
    }
    return {};
}

/// Reads the `spec` into a sandbox, and collects the secret values on the way.
class SpecReader
{
public:
    explicit SpecReader(Sandbox &sandbox)
        : m_sandbox(sandbox)
    {}

    void readTunnels(Value spec)
    {
        for (const Value local : spec["local"].items())
            readLocal(local);
        for (const Value forward : spec["routing"]["forwards"].items())
            add(Part::Kind::Forward, forward, {.target = portsText(forward)});
    }

    void read(Value spec)
    {
        readTunnels(spec);
        const Value::Items forks = spec["forks"].items();
        const Value::Items virtuals = spec["virtual"].items();
        const Value::Items resources = spec["resources"].items();
        m_sandbox.parts.reserve(m_sandbox.parts.size() + forks.size() + virtuals.size()
                                + resources.size());
        for (const Value fork : forks)
            readFork(fork);
        for (const Value item : virtuals)
            add(Part::Kind::Virtual, item, {.workload = decodeWorkload(item["workload"])});
        for (const Value resource : resources)
            readResource(resource);
        for (const Value middleware : spec["middleware"].items())
            readMiddleware(middleware);
    }

private:
    static QString portsText(Value mapping)
    {
        const QString ports = joined({mapping["port"].text(), mapping["toLocal"].text()}, " → ");
        const QString protocol = mapping["appProtocol"].text();
        return protocol.isEmpty() ? ports : ports + " (" + protocol + u')';
    }

    void add(Part::Kind kind, Value item, Part &&part)
    {
        if (!item.isObject())
            return;
        part.kind = kind;
        part.name = displayName(item["name"].text());
        if (part.name.isEmpty())
            part.name = part.workload.name.isEmpty() ? Tr::tr("unnamed") : part.workload.name;
        m_sandbox.parts.append(std::move(part));
    }

    Setting secret(Group group, QString name, QString value)
    {
        m_sandbox.secrets.append(value);
        return {group, displayName(std::move(name)), std::move(value), true};
    }

    Setting setting(Group group, Value item)
    {
        QString name = item[group == Group::File ? "path" : "name"].text();
        if (const QString container = item["container"].text(); !container.isEmpty())
            name += " (" + container + u')';
        if (QString value = item["value"].anyText(); !value.isEmpty())
            return secret(group, std::move(name), std::move(value));
        if (item["operation"].text() == u"delete")
            return {group, name, Tr::tr("deleted")};
        const QString reference = referenceText(item["valueFrom"]);
        return {group, name, reference.isEmpty() ? Tr::tr("(empty)") : reference};
    }

    void addSettings(QList<Setting> &settings, Group group, const Value::Items &items)
    {
        for (const Value item : items)
            settings.append(setting(group, item));
    }

    void readLocal(Value local)
    {
        QStringList ports;
        for (const Value mapping : local["mappings"].items())
            ports.append(portsText(mapping));
        Part part{.target = ports.join(u", "), .workload = decodeWorkload(local["from"])};
        addSettings(part.settings, Group::Environment, local["env"].items());
        addSettings(part.settings, Group::File, local["files"].items());
        add(Part::Kind::Local, local, std::move(part));
    }

    void readFork(Value fork)
    {
        const Value changes = fork["customizations"];
        const Value::Items images = changes["images"].items();
        const Value::Items environment = changes["env"].items();
        Part part{.workload = decodeWorkload(fork["forkOf"])};
        part.settings.reserve(images.size() + environment.size());
        for (const Value item : images) {
            const QString image = item["image"].text();
            const QString container = item["container"].text();
            part.target = part.target.isEmpty() ? image : part.target + ", " + image;
            part.settings.append(
                {Group::Image, container.isEmpty() ? Tr::tr("Image") : container, image});
        }
        addSettings(part.settings, Group::Environment, environment);
        if (const Value patch = changes["patch"]; patch["value"].isPresent()) {
            part.settings.append(
                secret(Group::Patch, patch["type"].text(), patch["value"].anyText()));
        }
        add(Part::Kind::Fork, fork, std::move(part));
    }

    void readResource(Value resource)
    {
        const Value::Members parameters = resource["params"].members();
        Part part{.target = resource["plugin"].text()};
        part.settings.reserve(parameters.size());
        for (const auto &[name, value] : parameters)
            part.settings.append(secret(Group::Parameter, name, value.anyText()));
        add(Part::Kind::Resource, resource, std::move(part));
    }

    void readMiddleware(Value item)
    {
        Middleware middleware{.name = displayName(item["name"].text())};
        addSettings(middleware.arguments, Group::Argument, item["args"].items());
        for (const Value match : item["match"].items())
            middleware.matches.append(match["workload"].text());
        m_sandbox.middleware.append(std::move(middleware));
    }

    Sandbox &m_sandbox;
};

/// A tunnel that the spec does not have, as in a bare status, becomes a part of its own.
void joinTunnels(Sandbox &sandbox)
{
    for (const ReportedTunnel &reported : std::as_const(sandbox.readiness->tunnels)) {
        const auto part = std::ranges::find_if(sandbox.parts, [&](const Part &candidate) {
            return candidate.kind == reported.kind && candidate.name == reported.name;
        });
        if (part != sandbox.parts.end()) {
            part->tunnel = reported.tunnel;
        } else {
            sandbox.parts.append(
                {.kind = reported.kind, .name = reported.name, .tunnel = reported.tunnel});
        }
    }
}

QList<Endpoint> decodeEndpoints(Value item)
{
    QList<Endpoint> endpoints;
    const auto add = [&endpoints](Value list) {
        const Value::Items entries = list.items();
        endpoints.reserve(entries.size());
        for (const Value entry : entries) {
            const QString name = displayName(entry["name"].text());
            if (std::ranges::find(endpoints, name, &Endpoint::name) != endpoints.end())
                continue;
            QString target = entry["target"].text();
            if (target.isEmpty()) {
                target = joined({entry["protocol"].text(),
                                 joined({entry["host"].text(), entry["port"].text()}, ":")},
                                " ");
            }
            endpoints.append({name, entry["url"].text(), target, entry["baselineUrl"].text()});
        }
    };
    // The spec's own are all there is until the server has given them URLs.
    add(item["endpoints"]);
    add(item["spec"]["defaultRouteGroup"]["endpoints"]);
    add(item["spec"]["endpoints"]);
    return endpoints;
}

QString ttlText(Value ttl)
{
    const QString duration = ttl["duration"].text();
    if (duration.isEmpty())
        return {};
    return ttl["offsetFrom"].text() == u"updatedAt"
               ? Tr::tr("%1 after the last update").arg(duration)
               : Tr::tr("%1 after creation").arg(duration);
}

/// What an item says outside its status and the lists of its spec.
Sandbox decodeHead(Value item)
{
    const Value spec = item["spec"];
    Sandbox sandbox{.id = item["name"].text(),
                    .created = item["createdAt"].time(),
                    .updated = item["updatedAt"].time(),
                    .cluster = displayName(spec["cluster"].text()),
                    .routingKey = displayName(item["routingKey"].text()),
                    .ttl = interned(ttlText(spec["ttl"])),
                    .devboxId = displayName(spec["connection"]["devboxId"].text())};
    sandbox.name = displayName(sandbox.id);
    return sandbox;
}

} // namespace

Workload decodeWorkload(Value workload)
{
    return {workload["kind"].text(), displayName(workload["namespace"].text()),
            displayName(workload["name"].text())};
}

Result<Sandbox> decodeSandbox(Value item, Redactor redactor, const QString &fallbackName)
{
    const Value spec = item["spec"];
    Sandbox sandbox = decodeHead(item);
    const bool isBareStatus = !fallbackName.isEmpty() && !item["status"].isPresent()
                              && (item["ready"].isPresent() || item["reason"].isPresent());
    const Value status = isBareStatus ? item : item["status"];
    if (sandbox.id.isEmpty()) {
        const bool isExplainReply = item["mode"].isString() || item["explanation"].isString();
        if (fallbackName.isEmpty() || !(status.isObject() || spec.isObject() || isExplainReply))
            return failure(Error::Kind::Malformed, Tr::tr("It has no name."));
        sandbox.id = fallbackName;
        sandbox.name = displayName(fallbackName);
    }
    sandbox.endpoints = decodeEndpoints(item);
    SpecReader(sandbox).read(spec);

    sandbox.addSecretsTo(redactor);
    sandbox.description = redactor.scrub(spec["description"].text());
    if (!sandbox.created.isValid() && !item["createdAt"].text().startsWith(u"0001"))
        sandbox.createdAsSent = redactor.scrub(item["createdAt"].text());
    for (const auto &[name, value] : spec["labels"].members())
        sandbox.labels.append({displayName(name), redactor.scrub(value.anyText())});
    sandbox.readiness = decodeReadiness(status, redactor);
    if (sandbox.readiness)
        joinTunnels(sandbox);
    return sandbox;
}

// Only a sandbox that is not ready has findings that quote it, and so need its secrets.
Result<Sandbox> decodeRow(Value item, const Redactor &redactor)
{
    const Value status = item["status"];
    Sandbox sandbox = status["ready"].flag() ? decodeHead(item) : Sandbox();
    if (sandbox.id.isEmpty())
        return decodeSandbox(item, redactor);
    sandbox.depth = Sandbox::Depth::Row;
    SpecReader(sandbox).readTunnels(item["spec"]);
    sandbox.readiness = decodeFacts(status);
    joinTunnels(sandbox);
    return sandbox;
}

Result<Explanation> decodeExplanation(QByteArrayView body, std::optional<ExplainMode> mode,
                                      const Redactor &redactor)
{
    return json::decode(body, [&](Value reply) -> Result<Explanation> {
        if (!reply.isObject())
            return failure(json::wrongShape(body));
        Explanation explanation{
            .text = redactor.scrub(reply["explanation"].text()),
            .status = decodeReadiness(reply["status"], redactor),
            .rawStatus = redactor.maskedJson(reply["status"].anyText().toUtf8()).toUtf8()};
        for (const Value message : reply["context"]["messages"].items()) {
            explanation.messages.append({displayName(message["role"].text()),
                                         redactor.scrub(message["content"].anyText())});
        }
        const bool hasText = !explanation.text.trimmed().isEmpty();
        explanation.mode = mode.value_or(hasText ? ExplainMode::Explain : ExplainMode::Context);
        if (explanation.mode == ExplainMode::Explain ? !hasText : explanation.messages.isEmpty()) {
            return failure(Error::Kind::Malformed, Tr::tr("Signadot's answer was empty."),
                           Tr::tr("Ask again, or go by the findings."));
        }
        return explanation;
    });
}

} // namespace sandscope::signadot
