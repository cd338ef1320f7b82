#include "views/preferences.h"

#include "models/core/tr.h"

#include <QSettings>

namespace sandscope {

Preferences::Preferences()
{
    const QSettings settings("sandscope", "sandscope");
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
    QSettings settings("sandscope", "sandscope");
    settings.beginGroup("window");
    for (const QString &key : m_problem.isEmpty() ? settings.childKeys() : QStringList())
        values.insert(key, settings.value(key));
    return values;
}

void Preferences::save(const QVariantMap &values) const
{
    // A newer copy may have written the file while this one ran.
    if (!m_problem.isEmpty() || !Preferences().problem().isEmpty())
        return;
    QSettings settings("sandscope", "sandscope");
    settings.setValue("version", FormatVersion);
    settings.beginGroup("window");
    for (auto value = values.begin(); value != values.end(); ++value)
        settings.setValue(value.key(), value.value());
}

} // namespace sandscope
