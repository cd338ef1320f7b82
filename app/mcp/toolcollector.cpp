#include "app/mcp/toolcollector.h"

#include "models/core/printable.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace sandscope::mcp {
namespace {

constexpr QStringView HeaderKeyword = u"x-mcp-header";

/// Where a schema stands. Only a parameter that is reached through `properties` alone may name a
/// header.
enum class Place { Root, Parameter, Elsewhere };

bool isValidHeader(const QJsonObject &schema, QSet<QString> &taken)
{
    static const QRegularExpression token(R"(\A[!#$%&'*+.^_`|~0-9A-Za-z-]+\z)");
    static const QStringList types{"string", "integer", "boolean"};
    const QString name = schema.value(HeaderKeyword).toString().toLower();
    const bool isNew = !taken.contains(name);
    taken.insert(name);
    return isNew && name.contains(token) && types.contains(schema.value(u"type").toString());
}

/// The schemas under one keyword of another.
QJsonArray schemasUnder(const QString &keyword, const QJsonValue &value)
{
    static const QStringList data{"const", "default", "enum", "examples"};
    static const QStringList maps{"properties", "patternProperties", "dependentSchemas", "$defs",
                                  "definitions"};
    if (data.contains(keyword))
        return {};
    if (!maps.contains(keyword))
        return value.isObject() ? QJsonArray{value} : value.toArray();
    QJsonArray schemas;
    const QJsonObject named = value.toObject();
    for (const QJsonValue schema : named)
        schemas.append(schema);
    return schemas;
}

bool hasValidHeaders(const QJsonObject &schema, Place place, QSet<QString> &taken)
{
    if (schema.contains(HeaderKeyword)
        && (place != Place::Parameter || !isValidHeader(schema, taken)))
        return false;
    for (auto member = schema.begin(); member != schema.end(); ++member) {
        const bool areParameters = place != Place::Elsewhere && member.key() == u"properties";
        const QJsonArray inner = schemasUnder(member.key(), member.value());
        for (const QJsonValue each : inner) {
            if (!hasValidHeaders(each.toObject(),
                                 areParameters ? Place::Parameter : Place::Elsewhere, taken))
                return false;
        }
    }
    return true;
}

} // namespace

void ToolCollector::add(const QJsonObject &tool, bool checkHeaders)
{
    const QString name = oneLine(tool.value(u"name").toString());
    const QJsonObject schema = tool.value(u"inputSchema").toObject();
    QSet<QString> headers;
    if (name.isEmpty() || (checkHeaders && !hasValidHeaders(schema, Place::Root, headers))) {
        ++m_malformed;
    } else if (!m_names.contains(name)) {
        m_names.insert(name);
        m_tools.append({name, tool.value(u"title").toString(),
                        tool.value(u"description").toString(),
                        QJsonDocument(schema).toJson(QJsonDocument::Compact)});
    }
}

} // namespace sandscope::mcp
