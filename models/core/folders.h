#pragma once

#include <QString>

// Where the user's files are. XDG_CONFIG_HOME and XDG_DATA_HOME move them on every system, not only
// on Linux, and nothing is kept in Windows's registry. So a test can have files of its own.
namespace sandscope {

/// A file of settings, such as "connections.json".
QString configPath(const QString &name);

/// A file of what was recorded.
QString dataPath(const QString &name);

} // namespace sandscope
