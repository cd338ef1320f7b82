#pragma once

#include <QStringList>

#include <optional>

// Reads the reports that Go, Rust, Python, Java, .NET and Node print for an error.
namespace sandscope {

using Lines = QList<QStringView>;

struct Trace
{
    QStringView root;   ///< The error at the bottom of the chain.
    QStringView outer;  ///< The error that it surfaced as, where that is another line.
    bool fatal = false; ///< The runtime prints this only when the process ends.
    qsizetype end = 0;  ///< The index of the first line after it.
};

/// The trace that begins at `lines[at]`, if one does.
std::optional<Trace> readTrace(const Lines &lines, qsizetype at);

/// Whether `lines[at]` is blank, a stack frame or otherwise part of the line before. It is cheap.
bool continuesTrace(const Lines &lines, qsizetype at);

/// Whether `line` opens a trace that is fatal. It is cheap, and does not know every such line.
bool opensFatalTrace(QStringView line);

} // namespace sandscope
