#include "tests/support/isolation.h"

#include <QDir>
#include <QProcessEnvironment>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace sandscope::test {
namespace {

QString home()
{
    static const QTemporaryDir folder;
    return folder.path();
}

} // namespace

void isolate()
{
    static const QRegularExpression foreign(
        R"(\A(SIGNADOT_|KLAVIS_|XDG_|DBUS_|GNOME_|KDE_|SANDSCOPE_(CA|MODEL)|NO_COLOR)|_PROXY\z|DISPLAY\z)",
        QRegularExpression::CaseInsensitiveOption);
    for (const QString &name : QProcessEnvironment::systemEnvironment().keys()) {
        if (name.contains(foreign))
            qunsetenv(name.toLocal8Bit().constData());
    }
    const QByteArray path = QFile::encodeName(home());
    qputenv("HOME", path);
    qputenv("USERPROFILE", path);
    qputenv("XDG_CONFIG_HOME", path + "/.config");
    qputenv("XDG_DATA_HOME", path + "/.local/share");
    qputenv("XDG_RUNTIME_DIR", path);
    qputenv("PATH", path + "/bin"); // An installed Signadot CLI must not be found.
    qputenv("SIGNADOT_CLI_PATH", path + "/bin");
    qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + path + "/no-bus");
    qputenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=" + path + "/no-bus");
    qputenv("SIGNADOT_API_URL", "http://127.0.0.1:1");
    qputenv("KLAVIS_API_URL", "http://127.0.0.1:1");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("LC_ALL", "C.UTF-8");
    qputenv("TZ", "UTC");
}

void resetHome()
{
    for (const QString &name : QStringList{".config", ".local", ".signadot", "bin"})
        QDir(home() + u'/' + name).removeRecursively();
}

} // namespace sandscope::test
