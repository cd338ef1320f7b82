#pragma once

#include <QProcess>

namespace sandscope::test {

/// A session bus of the test's own, which can start no service. The process and its children use
/// it from construction on, as the system bus too.
class SessionBus
{
public:
    SessionBus();
    ~SessionBus();
    Q_DISABLE_COPY_MOVE(SessionBus)

private:
    QProcess m_process;
};

} // namespace sandscope::test
