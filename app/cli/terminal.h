#pragma once

#include <QObject>

#include <cstdio>
#include <functional>

// What the standard streams need of the system. terminal_unix.cpp and terminal_win.cpp provide it.
namespace sandscope::cli {

/// Makes the standard streams pass bytes unchanged. Call it before any of them is used.
void prepareStreams();

/// Writes and flushes `text`: as UTF-8, unless the stream is a Windows console. Sets errno if not.
bool writeText(std::FILE *stream, const QString &text);

bool isTerminal(std::FILE *stream);

/// Whether it is a terminal that obeys the escape sequences for colour and for clearing a line.
bool takesEscapes(std::FILE *stream);

/// Calls `stop` from the event loop at the first Ctrl+C or SIGTERM, so that a command can end in
/// order. A second one ends the process as usual.
void onStopSignal(QObject *context, const std::function<void()> &stop);

} // namespace sandscope::cli
