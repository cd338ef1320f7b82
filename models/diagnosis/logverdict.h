#pragma once

#include "models/diagnosis/traces.h"

namespace sandscope {

/// The line that says why a process ended, if it did.
struct LogVerdict
{
    /// How much the log proves by itself, the least first.
    enum class Kind {
        LastWords,    ///< Nothing looks like an error.
        EarlierError, ///< The process, or its next run, went on after this.
        FinalWords,   ///< The last line has no level, but reads like a failure.
        FinalError,   ///< The log ends in an error.
        Repeating,    ///< No error, but the log is one short run over and over.
        Crash,        ///< The runtime, or the level, says that the process ended.
    };

    Kind kind = Kind::LastWords;
    QString line;        ///< Ready to quote.
    QString gist;        ///< The line without its time, level and framing.
    QStringList support; ///< What the error surfaced as, or the log's last words.

    bool showsFailure() const { return kind >= Kind::FinalWords; }
};

/// Appends the lines of one message of a log. `message` must outlive them.
void appendLines(Lines &lines, QStringView message);

/// Judges the output of one container or job, in linear time. Nothing for an empty log.
std::optional<LogVerdict> judgeLog(const Lines &lines);

/// Whether a container's name is that of a proxy or an agent that runs beside applications.
bool isSidecar(const QString &container);

} // namespace sandscope
