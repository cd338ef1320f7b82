#pragma once

#include "app/connections/connection.h"

#include <QProcessEnvironment>

// Connections that need no set-up.
namespace sandscope {

/// Keys in the environment, and in the Signadot CLI's configuration file.
QList<Connection> findKeys(const QProcessEnvironment &environment);

/// The Signadot CLI's login: in its keyring or, failing that, in its credentials file.
void findCliLogin(const QProcessEnvironment &environment, Clock &clock, QObject *context,
                  const std::function<void(std::optional<Connection>)> &done);

} // namespace sandscope
