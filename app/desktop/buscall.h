#pragma once

#include <QDBusMessage>

#include <functional>

namespace sandscope::gui {

/// Sends `message` on the session bus without waiting. `done` gets the reply or the error.
void callBus(const QDBusMessage &message, QObject *context,
             const std::function<void(const QDBusMessage &)> &done);

/// The first argument of `reply`, out of any variants around it.
QVariant unwrapped(const QDBusMessage &reply);

} // namespace sandscope::gui
