#include "app/services/probing/toolfile.h"

#include "app/disk/savefile.h"
#include "app/net/request.h"
#include "models/core/json.h"
#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/tr.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace sandscope {
namespace {

constexpr int FormatVersion = 1;
constexpr qint64 LargestFile = 64 * MiB;

tl::unexpected<Error> unreadable(const QString &path, const QString &why)
{
    return failure(Error::Kind::Local,
                   Tr::tr("The tool lists in %1 cannot be read: %2").arg(path, sentence(why)));
}

std::optional<ToolLists> listsIn(const QJsonArray &servers)
{
    ToolLists lists;
    for (const QJsonValue server : servers) {
        if (!server[u"name"].isString() || !server[u"tools"].isArray())
            return std::nullopt;
        ToolList &list = lists[{server[u"benchmark"].toString(), server[u"name"].toString()}];
        const QJsonArray tools = server[u"tools"].toArray();
        for (const QJsonValue tool : tools) {
            if (!tool[u"name"].isString() || !tool[u"inputSchema"].isObject())
                return std::nullopt;
            const QJsonDocument schema(tool[u"inputSchema"].toObject());
            list.insert(oneLine(tool[u"name"].toString()), schema.toJson(QJsonDocument::Compact));
        }
    }
    return lists;
}

} // namespace

Result<ToolLists> readToolLists(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return unreadable(path, file.errorString());
    const QByteArray bytes = file.read(LargestFile + 1);
    if (bytes.size() > LargestFile)
        return unreadable(path, Tr::tr("it is larger than %1").arg(byteCount(LargestFile)));
    const QJsonObject root = json::parse(bytes).toObject();
    const int version = root.value(u"version").toInt();
    if (version > FormatVersion)
        return unreadable(path, Tr::tr("a newer Sandscope wrote it"));
    const std::optional<ToolLists> lists = listsIn(root.value(u"servers").toArray());
    if (version != FormatVersion || !lists || lists->isEmpty())
        return unreadable(path, Tr::tr("it is not as \"check --save\" writes it"));
    return *lists;
}

Result<void> saveToolLists(const ToolLists &lists, const QString &path)
{
    QJsonArray servers;
    for (const auto &[kind, list] : lists.asKeyValueRange()) {
        QJsonArray tools;
        for (const auto &[name, schema] : list.asKeyValueRange()) {
            tools.append(
                QJsonObject{{"name", name}, {"inputSchema", json::parse(schema).toObject()}});
        }
        servers.append(
            QJsonObject{{"benchmark", kind.benchmark}, {"name", kind.name}, {"tools", tools}});
    }
    const QJsonDocument document(QJsonObject{{"version", FormatVersion}, {"servers", servers}});
    const auto saved = saveFile(path, document.toJson());
    if (saved)
        return {};
    return failure(
        Error::Kind::Local,
        Tr::tr("The tool lists could not be saved to %1: %2").arg(path, sentence(saved.error())));
}

} // namespace sandscope
