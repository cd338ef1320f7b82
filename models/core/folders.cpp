#include "models/core/folders.h"

#include <QDir>
#include <QStandardPaths>

namespace sandscope {
namespace {

QString pathIn(const char *variable, QStandardPaths::StandardLocation usual, const QString &name)
{
    const QString chosen = QDir::cleanPath(qEnvironmentVariable(variable));
    return (QDir::isAbsolutePath(chosen) ? chosen : QStandardPaths::writableLocation(usual))
           + "/sandscope/" + name;
}

} // namespace

QString configPath(const QString &name)
{
    return pathIn("XDG_CONFIG_HOME", QStandardPaths::GenericConfigLocation, name);
}

QString dataPath(const QString &name)
{
    return pathIn("XDG_DATA_HOME", QStandardPaths::GenericDataLocation, name);
}

} // namespace sandscope
