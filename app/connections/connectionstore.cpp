#include "app/connections/connectionstore.h"

#include "app/disk/savefile.h"
#include "app/json/fault.h"
#include "app/json/split.h"
#include "models/core/folders.h"
#include "models/core/json.h"
#include "models/core/tr.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>

namespace sandscope {
namespace {

QByteArray serialised(const StoredConnections &stored)
{
    QJsonArray connections;
    for (const ConnectionSettings &settings : stored.connections) {
        connections.append(QJsonObject{{"id", settings.id},
                                       {"name", settings.name},
                                       {"provider", settings.provider},
                                       {"url", settings.url},
                                       {"org", settings.org},
                                       {"caFile", settings.caFile},
                                       {"enabled", settings.enabled}});
    }
    return QJsonDocument({{"version", ConnectionStore::FormatVersion},
                          {"connections", connections},
                          {"ignored", QJsonArray::fromStringList(stored.ignored)}})
        .toJson();
}

qsizetype damagedLine(const QByteArray &bytes)
{
    const QByteArrayView text = json::skipSpace(bytes);
    qsizetype offset = json::faultOffset(text);
    // Where the value is sound, the fault is what follows it.
    if (offset == 0 && text.startsWith('{'))
        offset =
            text.size() - json::skipSpace(text.sliced(json::valueLength(text).value_or(0))).size();
    return bytes.first(bytes.size() - text.size() + offset).count('\n') + 1;
}

} // namespace

ConnectionStore::ConnectionStore(QString path)
    : m_path(std::move(path))
{}

QString ConnectionStore::defaultPath()
{
    return configPath("connections.json");
}

Error ConnectionStore::unusable(const QString &why) const
{
    return {Error::Kind::Local,
            Tr::tr("%1 cannot be used: %2.").arg(QDir::toNativeSeparators(m_path), why),
            Tr::tr("It is left as it is, and changes to connections last for this run only.")};
}

Result<StoredConnections> ConnectionStore::load() const
{
    QFile file(m_path);
    if (!file.exists())
        return StoredConnections();
    if (!file.open(QIODevice::ReadOnly))
        return failure(unusable(file.errorString()));
    const QByteArray bytes = file.readAll();
    const QJsonValue parsed = json::parse(bytes);
    if (parsed.isUndefined())
        return failure(unusable(Tr::tr("it is damaged at line %1").arg(damagedLine(bytes))));
    const QJsonObject root = parsed.toObject();
    const int version = root.value(u"version").toInt();
    if (version > FormatVersion)
        return failure(unusable(Tr::tr("a newer Sandscope wrote it, in format %1").arg(version)));
    if (version < 1 || !root.value(u"connections").isArray())
        return failure(unusable(Tr::tr("it is damaged, with no version or no list")));

    StoredConnections stored{.ignored = root.value(u"ignored").toVariant().toStringList()};
    const QJsonArray connections = root.value(u"connections").toArray();
    for (const QJsonValue item : connections) {
        stored.connections.append({item[u"id"].toString(), item[u"name"].toString(),
                                   item[u"provider"].toString(), item[u"url"].toString(),
                                   item[u"org"].toString(), item[u"caFile"].toString(),
                                   item[u"enabled"].toBool(true)});
        if (stored.connections.last().id.isEmpty())
            return failure(unusable(Tr::tr("it is damaged, with a connection that has no id")));
    }
    return stored;
}

Result<StoredConnections> ConnectionStore::change(const Edit &edit) const
{
    constexpr int LockMilliseconds = 2000;
    QDir().mkpath(QFileInfo(m_path).path());
    QLockFile lock(m_path + ".lock");
    if (!lock.tryLock(LockMilliseconds)) {
        return failure(unusable(lock.error() == QLockFile::LockFailedError
                                    ? Tr::tr("another Sandscope has it locked")
                                    : Tr::tr("its folder cannot be written to")));
    }
    Result<StoredConnections> stored = load();
    if (!stored)
        return stored;
    edit(*stored);
    if (const auto saved = saveFile(m_path, serialised(*stored)); !saved)
        return failure(unusable(saved.error()));
    return stored;
}

} // namespace sandscope
