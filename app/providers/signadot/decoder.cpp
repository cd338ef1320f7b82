#include "app/providers/signadot/decoder.h"

#include "app/providers/signadot/specdecoder.h"
#include "models/core/interned.h"
#include "models/core/text.h"
#include "models/core/tr.h"

#include <algorithm>

#include <QRegularExpression>

namespace sandscope::signadot {
namespace {

using json::Value;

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

std::optional<Readiness> decodeReadiness(Value status, const Redactor &redactor)
{
    if (!status.isObject() || (!status["ready"].isPresent() && saysNothing(status)))
        return std::nullopt;
    const Value tests = status["testExecutions"];
    Readiness readiness{.ready = status["ready"].flag(),
                        .progressing = status["progressing"].flag(),
                        .reason = redactor.scrub(status["reason"].text()),
                        .message = redactor.scrub(status["message"].text()),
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

/// A tunnel that the spec does not have, as in a bare status, becomes a part of its own.
void joinTunnels(Sandbox &sandbox, const Readiness &status)
{
    for (const ReportedTunnel &reported : status.tunnels) {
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

PullRequest pullRequestOf(const Sandbox &sandbox)
{
    static const QRegularExpression digits(R"(\A\d+\z)");
    static const QRegularExpression ownerAndName(R"(\A\w[\w.-]*/(?!\.+\z)[\w.-]+\z)");
    const QString number = sandbox.label(u"signadot/github-pull-request").value_or(QString());
    if (number.isEmpty() || !number.contains(digits))
        return {};
    const QString repository = sandbox.label(u"signadot/github-repo").value_or(QString());
    if (!repository.contains(ownerAndName))
        return {number};
    return {number, "https://github.com/" + repository + "/pull/" + number};
}

/// Fills in the fields that every provider has a word for.
void applyStatus(Sandbox &sandbox, const Readiness &status)
{
    sandbox.reason = status.reason;
    sandbox.message = status.message;
    sandbox.expires = status.deletion;
    if (status.connection && !status.connection->devbox.isEmpty())
        sandbox.devbox = status.connection->devbox;
    sandbox.details.setFlag(Detail::Jobs, status.jobs.total() > 0);
    sandbox.details.setFlag(
        Detail::Tests, status.tests.total() + status.checks.total() + status.diffs.total() > 0);
    sandbox.details.setFlag(Detail::Routing, status.reason == RoutingNotReady);
    joinTunnels(sandbox, status);
}

} // namespace

Result<Sandbox> decodeSandbox(Value item, Redactor redactor, const QString &fallbackName)
{
    const Value spec = item["spec"];
    Sandbox sandbox{.id = item["name"].text(),
                    .created = item["createdAt"].time(),
                    .updated = item["updatedAt"].time(),
                    .cluster = displayName(spec["cluster"].text()),
                    .routingKey = displayName(item["routingKey"].text()),
                    .devbox = displayName(spec["connection"]["devboxId"].text())};
    const bool isBareStatus = !fallbackName.isEmpty() && !item["status"].isPresent()
                              && (item["ready"].isPresent() || item["reason"].isPresent());
    const Value status = isBareStatus ? item : item["status"];
    if (sandbox.id.isEmpty()) {
        const bool isExplainReply = item["mode"].isString() || item["explanation"].isString();
        if (fallbackName.isEmpty() || !(status.isObject() || spec.isObject() || isExplainReply))
            return failure(Error::Kind::Malformed, Tr::tr("It has no name."));
        sandbox.id = fallbackName;
    }
    sandbox.name = displayName(sandbox.id);

    sandbox.endpoints = decodeEndpoints(item);
    const auto facts = std::make_shared<Facts>();
    facts->ttl = interned(ttlText(spec["ttl"]));
    decodeSpec(spec, sandbox, *facts);
    sandbox.details.setFlag(Detail::Logs, std::ranges::any_of(sandbox.parts, &Part::hasLog));

    sandbox.addSecretsTo(redactor);
    sandbox.description = redactor.scrub(spec["description"].text());
    if (!sandbox.created.isValid() && !item["createdAt"].text().startsWith(u"0001"))
        sandbox.createdAsSent = redactor.scrub(item["createdAt"].text());
    for (const auto &[name, value] : spec["labels"].members())
        sandbox.labels.append({displayName(name), redactor.scrub(value.anyText())});
    sandbox.pullRequest = pullRequestOf(sandbox);
    facts->readiness = decodeReadiness(status, redactor);
    if (facts->readiness)
        applyStatus(sandbox, *facts->readiness);
    sandbox.facts = facts;
    return sandbox;
}

Result<Explanation> decodeExplanation(QByteArrayView body, std::optional<ExplainMode> mode,
                                      const Redactor &redactor)
{
    return json::decode(body, [&](Value reply) -> Result<Explanation> {
        if (!reply.isObject())
            return failure(json::wrongShape(body));
        const std::optional<Readiness> status = decodeReadiness(reply["status"], redactor);
        Explanation explanation{
            .text = redactor.scrub(reply["explanation"].text()),
            .source = "Signadot",
            .statusLine = statusLine(status),
            .state = stateOf(status),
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
