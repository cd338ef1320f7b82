#include "app/desktop/notifier.h"

#include <QGuiApplication>

#ifdef QT_DBUS_LIB
#include "app/desktop/buscall.h"

#include <QDBusConnection>
#else
#include <QSystemTrayIcon>
#endif

namespace sandscope::gui {

#ifdef QT_DBUS_LIB

void Notifier::notify(const Message &message, const std::function<void()> &undelivered)
{
    const QString service = "org.freedesktop.Notifications";
    const QString path = "/org/freedesktop/Notifications";
    if (!std::exchange(m_listening, true)) {
        QDBusConnection bus = QDBusConnection::sessionBus();
        bus.connect({}, path, service, "ActivationToken", this, SLOT(keepToken(uint, QString)));
        bus.connect({}, path, service, "ActionInvoked", this, SLOT(invoke(uint)));
        bus.connect({}, path, service, "NotificationClosed", this, SLOT(forget(uint)));
    }
    const QString application = QGuiApplication::desktopFileName();
    QDBusMessage call = QDBusMessage::createMethodCall(service, path, service, "Notify");
    // The body is markup. The action "default" is a click on the notification itself.
    call << QStringLiteral("Sandscope")
         << (message.replacesLast && m_targets.contains(m_last) ? m_last : 0U) << application
         << message.title << message.text.toHtmlEscaped() << QStringList{"default", tr("Show")}
         << QVariantMap{{"desktop-entry", application}} << -1;
    callBus(call, this, [this, target = message.target, undelivered](const QDBusMessage &reply) {
        if (reply.type() == QDBusMessage::ReplyMessage) {
            m_last = unwrapped(reply).toUInt();
            m_targets.insert(m_last, target);
        } else {
            undelivered();
        }
    });
}

#else

void Notifier::notify(const Message &message, const std::function<void()> &undelivered)
{
    if (!QSystemTrayIcon::supportsMessages()) {
        undelivered();
        return;
    }
    if (!std::exchange(m_listening, true)) {
        auto *icon = new QSystemTrayIcon(QGuiApplication::windowIcon(), this);
        connect(icon, &QSystemTrayIcon::messageClicked, this, [this] { invoke(m_last); });
        icon->show();
    }
    m_targets.insert(m_last, message.target);
    findChild<QSystemTrayIcon *>()->showMessage(message.title, message.text);
}

#endif

// Every program hears of every notification, so the id decides whether it is ours.
void Notifier::keepToken(uint id, const QString &token)
{
    if (m_targets.contains(id))
        m_token = token;
}

void Notifier::invoke(uint id)
{
    if (m_targets.contains(id))
        emit clicked(m_targets.value(id), std::exchange(m_token, {}));
}

void Notifier::forget(uint id)
{
    m_targets.remove(id);
}

} // namespace sandscope::gui
