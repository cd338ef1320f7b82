#include "app/services/watches/watchstore.h"

#include "models/core/folders.h"
#include "models/core/tr.h"

#include <QCryptographicHash>
#include <QSettings>

namespace sandscope {
namespace {

QHash<QString, QString> valuesOf(const StoredWatches &watches)
{
    QHash<QString, QString> values;
    for (const auto &[key, list] : watches.sandboxes.asKeyValueRange())
        values.insert("sandboxes/" + key, list);
    for (const QString &filter : watches.filters) {
        const QByteArray hash =
            QCryptographicHash::hash(filter.toUtf8(), QCryptographicHash::Sha256);
        values.insert("filters/" + QString::fromLatin1(hash.left(8).toHex()), filter);
    }
    return values;
}

Result<void> check(const QSettings &settings)
{
    QString why;
    if (settings.value("version").toInt() > WatchesFormatVersion)
        why = Tr::tr("%1 is from a newer Sandscope.");
    else if (settings.status() == QSettings::FormatError)
        why = Tr::tr("%1 is damaged.");
    else if (settings.status() == QSettings::AccessError)
        why = Tr::tr("%1 cannot be written.");
    else
        return {};
    return failure(Error::Kind::Local, why.arg(settings.fileName()),
                   Tr::tr("It is left as it is, and watches last for this run only."));
}

} // namespace

Result<StoredWatches> loadWatches()
{
    const QSettings settings(configPath("watches.conf"), QSettings::IniFormat);
    StoredWatches watches;
    for (const QString &key : settings.allKeys()) {
        if (key.startsWith(u"sandboxes/"))
            watches.sandboxes.insert(key.section(u'/', 1), settings.value(key).toString());
        else if (key.startsWith(u"filters/"))
            watches.filters << settings.value(key).toString();
    }
    return check(settings).map([&watches] { return watches; });
}

Result<void> saveWatches(const StoredWatches &before, const StoredWatches &after)
{
    const QHash<QString, QString> old = valuesOf(before);
    const QHash<QString, QString> values = valuesOf(after);
    if (old == values)
        return {};
    QSettings settings(configPath("watches.conf"), QSettings::IniFormat);
    if (Result<void> usable = check(settings); !usable)
        return usable;
    settings.setValue("version", WatchesFormatVersion);
    for (const QString &key : old.keys()) {
        if (!values.contains(key))
            settings.remove(key);
    }
    for (const auto &[key, value] : values.asKeyValueRange()) {
        if (old.value(key) != value)
            settings.setValue(key, value);
    }
    settings.sync();
    return check(settings);
}

} // namespace sandscope
