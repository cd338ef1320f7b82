#include "views/preferences.h"

#include "models/core/folders.h"
#include "models/core/tr.h"

#include <QSettings>

namespace sandscope {
namespace {

/// The filters that were used here go before those that the file has.
QStringList mergedFilters(const QStringList &before, QStringList now, const QStringList &stored)
{
    constexpr qsizetype MostRecent = 10;
    for (QStringList old = before; !now.isEmpty() && old.contains(now.last());) {
        old.resize(old.indexOf(now.last()));
        now.removeLast();
    }
    now += stored + before;
    now.removeDuplicates();
    return now.mid(0, MostRecent);
}

} // namespace

Preferences::Preferences()
{
    const QSettings settings(configPath("sandscope.conf"), QSettings::IniFormat);
    const bool empty = settings.allKeys().isEmpty();
    const int version = settings.value("version").toInt();
    const bool damaged = settings.status() != QSettings::NoError;
    if (damaged || (!empty && version > FormatVersion)) {
        m_problem = (damaged ? Tr::tr("%1 is damaged.") : Tr::tr("%1 is from a newer Sandscope."))
                        .arg(settings.fileName())
                    + u' ' + Tr::tr("It is left as it is, and the layout is not remembered.");
    }
}

QVariantMap Preferences::load() const
{
    QVariantMap values;
    QSettings settings(configPath("sandscope.conf"), QSettings::IniFormat);
    settings.beginGroup("window");
    for (const QString &key : m_problem.isEmpty() ? settings.childKeys() : QStringList()) {
        if (key != u"docks")
            values.insert(key, settings.value(key));
    }
    return values;
}

void Preferences::saveChanges(const QVariantMap &before, const QVariantMap &now) const
{
    // A newer copy may have written the file while this one ran.
    if (!m_problem.isEmpty() || !Preferences().problem().isEmpty())
        return;
    QSettings settings(configPath("sandscope.conf"), QSettings::IniFormat);
    settings.setValue("version", FormatVersion);
    settings.beginGroup("window");
    settings.remove("docks");
    for (auto each = now.begin(); each != now.end(); ++each) {
        const QString &key = each.key();
        if (*each == before.value(key))
            continue;
        if (key == u"recentFilters") {
            settings.setValue(key,
                              mergedFilters(before.value(key).toStringList(), each->toStringList(),
                                            settings.value(key).toStringList()));
        } else {
            settings.setValue(key, *each);
        }
    }
}

} // namespace sandscope
