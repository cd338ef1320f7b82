#include "app/providers/signadot/organisation.h"

#include "app/providers/signadot/routes.h"
#include "models/core/printable.h"

namespace sandscope::signadot {
namespace {

RouteGroup decodeRouteGroup(json::Value item)
{
    const json::Value status = item["status"];
    RouteGroup group{.name = item["name"].name(),
                     .description = oneLine(item["spec"]["description"].text()),
                     .cluster = item["spec"]["cluster"].name(),
                     .routingKey = item["routingKey"].name(),
                     .message = oneLine(status["message"].text())};
    group.pagePath = "/routegroups/" + group.name;
    if (status.isObject())
        group.ready = status["ready"].flag();
    if (group.message.isEmpty())
        group.message = oneLine(status["reason"].text());
    for (const json::Value member : status["matchedSandboxes"].items())
        group.members << member.name();
    group.members.removeDuplicates();
    for (const json::Value endpoint : item["endpoints"].items())
        group.urls << endpoint["url"].link();
    return group;
}

Result<QList<RouteGroup>> decodeRouteGroups(const Response &response, const Redactor &redactor)
{
    return json::decode(response.body, redactor,
                        [&](json::Value list) -> Result<QList<RouteGroup>> {
                            if (list.isPresent() && !list.isArray())
                                return failure(json::wrongShape(response.body));
                            QMap<QString, RouteGroup> byName;
                            for (const json::Value item : list.items()) {
                                const RouteGroup group = decodeRouteGroup(item);
                                if (group.name.isEmpty())
                                    return failure(json::wrongShape(response.body));
                                byName.insert(group.name, group);
                            }
                            return byName.values();
                        });
}

} // namespace

Organisation::Organisation(ApiClient &client)
    : m_client(client)
{}

void Organisation::routeGroups(QObject *context, Callback<QList<RouteGroup>> done)
{
    m_client.fetch<QList<RouteGroup>>({.route = routes::RouteGroups,
                                       .segments = {m_client.account().org},
                                       .lane = Request::Lane::Poll},
                                      context, decodeRouteGroups, std::move(done));
}

void Organisation::user(QObject *context, Callback<QString> done)
{
    const auto decode = [](const Response &response, const Redactor &redactor) {
        return json::decode(response.body, redactor, [](json::Value reply) -> Result<QString> {
            return reply["user"]["email"].name();
        });
    };
    m_client.fetch<QString>({.route = routes::Orgs}, context, decode, std::move(done));
}

} // namespace sandscope::signadot
