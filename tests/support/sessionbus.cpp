#include "tests/support/sessionbus.h"

#include "tests/support/fixtures.h"
#include "tests/support/waiting.h"

#include <QFile>

namespace sandscope::test {

SessionBus::SessionBus()
{
    const QString configuration = inHome("bus.conf");
    writeFile(configuration,
              "<busconfig><type>session</type><listen>unix:path=" + QFile::encodeName(inHome("bus"))
                  + "</listen><policy context='default'>"
                    "<allow send_destination='*'/><allow receive_sender='*'/><allow own='*'/>"
                    "</policy></busconfig>");
    // The bus ends with the shell's input, so it does not outlive a test that crashes.
    m_process.start(SANDSCOPE_DBUS_RUN_SESSION,
                    {"--dbus-daemon", SANDSCOPE_DBUS_DAEMON, "--config-file", configuration, "--",
                     "/bin/sh", "-c", "echo \"$DBUS_SESSION_BUS_ADDRESS\"; read -r _"});
    if (!waitFor([this] { return m_process.canReadLine(); }))
        qFatal("The session bus did not start");
    const QByteArray address = m_process.readLine().trimmed();
    qputenv("DBUS_SESSION_BUS_ADDRESS", address);
    qputenv("DBUS_SYSTEM_BUS_ADDRESS", address);
}

SessionBus::~SessionBus()
{
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

} // namespace sandscope::test
