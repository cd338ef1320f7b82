#pragma once

#include "tests/support/waiting.h"

#include <QProcess>

namespace sandscope::test {

/// The real program, on the account that the environment names.
class Program
{
public:
    explicit Program(const QString &arguments)
    {
        process.start(qEnvironmentVariable("SANDSCOPE_PROGRAM"), QProcess::splitCommand(arguments));
    }
    ~Program()
    {
        process.kill();
        process.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(Program)

    /// Waits for its end.
    int status()
    {
        const bool ended = waitFor([this] { return process.state() == QProcess::NotRunning; });
        return ended && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }
    QString out() { return m_out += QString::fromUtf8(process.readAllStandardOutput()); }
    QString err() { return m_err += QString::fromUtf8(process.readAllStandardError()); }
    bool prints(const QString &text)
    {
        return waitFor([&] { return out().contains(text); });
    }

    QProcess process;

private:
    QString m_out;
    QString m_err;
};

} // namespace sandscope::test
