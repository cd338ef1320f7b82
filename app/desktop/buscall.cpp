#include "app/desktop/buscall.h"

#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusVariant>

namespace sandscope::gui {

void callBus(const QDBusMessage &message, QObject *context,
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

QVariant unwrapped(const QDBusMessage &reply)
{
    QVariant value =
        reply.type() == QDBusMessage::ReplyMessage ? reply.arguments().value(0) : QVariant();
    while (value.metaType() == QMetaType::fromType<QDBusVariant>())
        value = value.value<QDBusVariant>().variant();
    return value;
}

} // namespace sandscope::gui
