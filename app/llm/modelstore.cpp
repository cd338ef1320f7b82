#include "app/llm/modelstore.h"

#include "app/disk/savefile.h"
#include "models/core/folders.h"
#include "models/core/json.h"
#include "models/core/tr.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace sandscope::llm {
namespace {

tl::unexpected<Error> unusable(const QString &why)
{
    return failure(
        Error::Kind::Local,
        Tr::tr("%1 cannot be used: %2.").arg(QDir::toNativeSeparators(ModelStore::path()), why),
        Tr::tr("It is left as it is. Mend it, or remove it and set up the model again."));
}

QByteArray serialised(const StoredModel &stored)
{
    const ModelConfig &config = stored.config;
    return QJsonDocument({{"version", ModelStore::FormatVersion},
                          {"url", config.url},
                          {"model", config.model},
                          {"contextTokens", config.contextTokens},
                          {"caFile", config.caFile},
                          {"allowPlainHttp", config.allowPlainHttp},
                          {"key", config.key},
                          {"headers", config.headers},
                          {"approved", QJsonArray::fromStringList(stored.approved)}})
        .toJson();
}

} // namespace

QString ModelStore::path()
{
    return configPath("model.json");
}

Result<StoredModel> ModelStore::load()
{
    QFile file(path());
    if (!file.exists())
        return StoredModel();
    if (!file.open(QIODevice::ReadOnly))
        return unusable(file.errorString());
    const QJsonObject root = json::parse(file.read(MiB)).toObject();
    const int version = root[u"version"].toInt();
    if (version > FormatVersion)
        return unusable(Tr::tr("a newer Sandscope wrote it, in format %1").arg(version));
    if (version < 1)
        return unusable(Tr::tr("it is damaged"));
    return StoredModel{{.url = baseUrl(root[u"url"].toString()),
                        .model = root[u"model"].toString(),
                        .contextTokens = root[u"contextTokens"].toInt(DefaultContext),
                        .caFile = root[u"caFile"].toString(),
                        .allowPlainHttp = root[u"allowPlainHttp"].toBool(),
                        .key = root[u"key"].toString(),
                        .headers = root[u"headers"].toString()},
                       root[u"approved"].toVariant().toStringList()};
}

Result<void> ModelStore::change(const std::function<void(StoredModel &)> &edit)
{
    return load().and_then([&](StoredModel stored) -> Result<void> {
        edit(stored);
        QDir().mkpath(QFileInfo(path()).path());
        if (const auto saved = saveFile(path(), serialised(stored)); !saved)
            return unusable(saved.error());
        return {};
    });
}

} // namespace sandscope::llm
