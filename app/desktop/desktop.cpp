#include "app/desktop/desktop.h"

#include <QNetworkInformation>

#ifdef QT_DBUS_LIB
#include "app/desktop/buscall.h"

#include <QDBusConnection>
#endif

namespace sandscope::gui {

void Desktop::followNetwork()
{
    if (!QNetworkInformation::loadBackendByFeatures(QNetworkInformation::Feature::Reachability))
        return;
    connect(QNetworkInformation::instance(), &QNetworkInformation::reachabilityChanged, this,
            [this](QNetworkInformation::Reachability reachability) {
                if (reachability > QNetworkInformation::Reachability::Local)
                    emit networkReturned();
            });
}

#ifdef QT_DBUS_LIB

namespace {

constexpr QLatin1StringView Portal("org.freedesktop.portal.Desktop");
constexpr QLatin1StringView PortalPath("/org/freedesktop/portal/desktop");
constexpr QLatin1StringView PortalSettings("org.freedesktop.portal.Settings");

} // namespace

void Desktop::followColourScheme()
{
    QDBusConnection::sessionBus().connect({}, PortalPath, PortalSettings, "SettingChanged", this,
                                          SLOT(readColourScheme()));
    readColourScheme();
}

void Desktop::readColourScheme()
{
    QDBusMessage message =
        QDBusMessage::createMethodCall(Portal, PortalPath, PortalSettings, "Read");
    message << QStringLiteral("org.freedesktop.appearance") << QStringLiteral("color-scheme");
    callBus(message, this, [this](const QDBusMessage &reply) {
        constexpr uint PrefersDark = 1;
        emit prefersDarkChanged(unwrapped(reply).toUInt() == PrefersDark);
    });
}

#else

// Qt's own platform themes follow the colour scheme here.
void Desktop::followColourScheme() {}
void Desktop::readColourScheme() {}

#endif

} // namespace sandscope::gui
