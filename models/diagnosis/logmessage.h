#pragma once

#include <QString>

namespace sandscope {

/// One line of a log, in JSON, logfmt or plain text, taken apart.
struct LogMessage
{
    enum class Level { None, Info, Warning, Error, Fatal };

    Level level = Level::None;
    QString text;  ///< What it says, without its time and its level.
    QString trace; ///< The stack trace that a JSON line carries, if any.
};

LogMessage parseLogMessage(QStringView line);

} // namespace sandscope
