#include "app/services/probing/toolcensus.h"

#include "models/core/json.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QSet>

#include <algorithm>
#include <numeric>

namespace sandscope {
namespace {

bool hasWholeList(const Probe &probe)
{
    return probe.answered() && probe.complete;
}

/// Sorts the lists whose order means nothing. QJsonObject already sorts its keys.
QJsonValue normalised(const QJsonValue &value, const QString &key)
{
    if (value.isObject()) {
        QJsonObject object = value.toObject();
        for (auto member = object.begin(); member != object.end(); ++member)
            *member = normalised(*member, member.key());
        return object;
    }
    if (!value.isArray())
        return value;
    QList<QJsonValue> items;
    const QJsonArray array = value.toArray();
    for (const QJsonValue item : array)
        items.append(normalised(item, {}));
    if (key == u"required" || key == u"enum" || key == u"type")
        std::ranges::stable_sort(items, {}, [](const QJsonValue &item) { return item.toString(); });
    QJsonArray result;
    std::ranges::copy(items, std::back_inserter(result));
    return result;
}

bool areSameSchema(const QByteArray &left, const QByteArray &right)
{
    const auto read = [](const QByteArray &json) {
        return normalised(json::parse(json).toObject(), {});
    };
    return left == right || read(left) == read(right);
}

} // namespace

ServerKind ServerKind::of(const Sandbox &sandbox, const Part &server)
{
    const QString &own = server.server().benchmark;
    return {own.isEmpty() ? sandbox.benchmark : own, server.name};
}

bool ServerKind::operator<(const ServerKind &other) const
{
    return std::tie(benchmark, name) < std::tie(other.benchmark, other.name);
}

void ToolCensus::add(const ServerKind &kind, const Probe &probe)
{
    if (!hasWholeList(probe))
        return;
    Namesakes &namesakes = m_kinds[kind];
    ++namesakes.servers;
    for (const Tool &tool : probe.tools)
        ++namesakes.schemasByTool[tool.name][tool.inputSchema];
}

ToolLists ToolCensus::usualTools() const
{
    ToolLists lists;
    for (const auto &[kind, namesakes] : m_kinds.asKeyValueRange()) {
        ToolList &list = lists[kind];
        for (const auto &[name, schemas] : namesakes.schemasByTool.asKeyValueRange()) {
            const int having = std::accumulate(schemas.begin(), schemas.end(), 0);
            if (having * 2 > namesakes.servers - 1)
                list.insert(name, std::ranges::max_element(schemas).key());
        }
    }
    return lists;
}

QStringList lackingTools(const Probe &probe, const QStringList &wanted)
{
    if (!hasWholeList(probe))
        return {};
    QSet<QString> names(wanted.begin(), wanted.end());
    for (const Tool &tool : probe.tools)
        names.remove(tool.name);
    QStringList lacking = names.values();
    lacking.sort();
    return lacking;
}

QStringList changedTools(const Probe &probe, const ToolList &expected)
{
    QStringList changed;
    for (const Tool &tool : probe.tools) {
        const auto schema = expected.find(tool.name);
        if (schema != expected.end() && !areSameSchema(tool.inputSchema, *schema))
            changed.append(tool.name);
    }
    changed.sort();
    return changed;
}

} // namespace sandscope
