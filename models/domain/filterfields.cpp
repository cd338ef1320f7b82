#include "models/domain/filterfields.h"

#include "models/domain/headline.h"
#include "models/domain/incidentid.h"

namespace sandscope {
namespace {

using Field = FilterField;

QStringList statesOf(const Snapshot &snapshot, const Entry &entry, const FleetContext &context)
{
    QStringList states;
    if (entry.sandbox->hosted)
        states << QStringLiteral("hosted");
    if (context.isMine(entry))
        states << QStringLiteral("mine");
    if (entry.isProblem())
        states << QStringLiteral("problem");
    if (snapshot.isStale())
        states << QStringLiteral("stale");
    if (context.watched.contains(entry.key))
        states << QStringLiteral("watched");
    return states;
}

QStringList causesOf(const Entry &entry)
{
    if (const Cause *cause = causeOf(entry))
        return {cause->id, incidentId(*cause), cause->title};
    return entry.isProblem() ? QStringList{"none"} : QStringList();
}

/// As one word too, which needs no quotes: "not-ready".
QStringList statusesOf(const QString &shown, const QString &providers)
{
    return {shown.toLower().replace(u' ', u'-'), shown, providers};
}

} // namespace

const QMap<QString, FilterField> &namedFilterFields()
{
    static const QMap<QString, Field> fields{
        {"benchmark", Field::Benchmark}, {"cause", Field::Cause},
        {"cluster", Field::Cluster},     {"connection", Field::Connection},
        {"finding", Field::Finding},     {"group", Field::RouteGroup},
        {"health", Field::Health},       {"is", Field::Is},
        {"label", Field::Label},         {"owner", Field::Owner},
        {"pr", Field::PullRequest},      {"provider", Field::Provider},
        {"reason", Field::Reason},       {"server", Field::Server},
        {"status", Field::Status},       {"tag", Field::Tag}};
    return fields;
}

QStringList filterStates()
{
    return {"hosted", "mine", "problem", "stale", "watched"};
}

QStringList fieldValues(FilterField field, const Snapshot &snapshot, const Entry &entry,
                        const FleetContext &context)
{
    const Sandbox &sandbox = *entry.sandbox;
    QStringList values;
    switch (field) {
    case Field::Benchmark:
        return {sandbox.benchmark};
    case Field::Cause:
        return causesOf(entry);
    case Field::Cluster:
        return {sandbox.cluster};
    case Field::Connection:
        return {entry.source->name};
    case Field::Finding:
        for (const Finding &finding : entry.findings)
            values << finding.id();
        return values;
    case Field::Health:
        return {healthId(entry.health)};
    case Field::Is:
        return statesOf(snapshot, entry, context);
    case Field::Label:
        for (const Pair &label : sandbox.labels)
            values << label.name + u'=' + label.value << label.name;
        return values;
    case Field::Owner:
        return {context.ownerOf(sandbox)};
    case Field::Provider:
        return {entry.source->provider};
    case Field::PullRequest:
        return {sandbox.pullRequest.number};
    case Field::RouteGroup:
        return context.routeGroupNamesOf(entry);
    case Field::Tag:
        return sandbox.tags;
    case Field::Reason:
        return {sandbox.reason};
    case Field::Status:
        return statusesOf(entry.statusText(), entry.status);
    default:
        return {};
    }
}

QStringList fieldValues(FilterField field, const Entry &entry, const Part &part)
{
    switch (field) {
    case Field::Benchmark:
        return {part.server().benchmark};
    case Field::Health: {
        const std::optional<Health> health = entry.partHealth(part);
        return health ? QStringList{healthId(*health)} : QStringList();
    }
    case Field::Server:
        return part.kind == Part::Kind::Server ? QStringList{part.name} : QStringList();
    case Field::Status:
        return statusesOf(entry.partStatusText(part), part.server().status);
    case Field::Tag:
        return part.server().tags;
    default:
        return {};
    }
}

} // namespace sandscope
