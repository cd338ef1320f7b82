#include "app/gui/desktop.h"

#include <QGuiApplication>
#include <QNetworkInformation>

#ifdef QT_DBUS_LIB
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingCallWatcher>
#include <QDBusVariant>
#else
#include <QSystemTrayIcon>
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

void call(const QDBusMessage &message, QObject *context,
          const std::function<void(const QDBusMessage &)> &done)
{
    auto *watcher =
        new QDBusPendingCallWatcher(QDBusConnection::sessionBus().asyncCall(message), context);
    // With no bus, the call has failed already and will not signal.
    if (watcher->isError()) {
        done(watcher->reply());
        delete watcher;
        return;
    }
    QObject::connect(watcher, &QDBusPendingCallWatcher::finished, context, [watcher, done] {
        done(watcher->reply());
        watcher->deleteLater();
    });
}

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
    call(message, this, [this](const QDBusMessage &reply) {
        constexpr uint PrefersDark = 1;
        QVariant value = reply.arguments().value(0);
        while (value.metaType() == QMetaType::fromType<QDBusVariant>())
            value = value.value<QDBusVariant>().variant();
        emit prefersDarkChanged(value.toUInt() == PrefersDark);
    });
}

void Desktop::notify(const QString &title, const QString &text,
                     const std::function<void()> &undelivered)
{
    const QString service = "org.freedesktop.Notifications";
    const QString id = QGuiApplication::desktopFileName();
    QDBusMessage message = QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications",
                                                          service, "Notify");
    // The body is markup.
    message << QStringLiteral("Sandscope") << 0U << id << title << text.toHtmlEscaped()
            << QStringList() << QVariantMap{{"desktop-entry", id}} << -1;
    call(message, this, [undelivered](const QDBusMessage &reply) {
        if (reply.type() != QDBusMessage::ReplyMessage)
            undelivered();
    });
}

#else

// Qt's own platform themes follow the colour scheme here.
void Desktop::followColourScheme() {}
void Desktop::readColourScheme() {}

void Desktop::notify(const QString &title, const QString &text,
                     const std::function<void()> &undelivered)
{
    if (!QSystemTrayIcon::supportsMessages()) {
        undelivered();
        return;
    }
    auto *tray = findChild<QSystemTrayIcon *>();
    if (!tray)
        tray = new QSystemTrayIcon(QGuiApplication::windowIcon(), this);
    tray->show();
    tray->showMessage(title, text);
}

#endif

} // namespace sandscope::gui
