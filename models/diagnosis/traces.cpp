#include "models/diagnosis/traces.h"

#include "models/diagnosis/logmessage.h"

#include <QRegularExpression>

#include <algorithm>

namespace sandscope {
namespace {

/// How many lines the message of one error may take.
constexpr qsizetype LongestMessage = 12;

constexpr QStringView PythonHeader = u"Traceback (most recent call last):";
constexpr QStringView TerraformHeader = u"│ Error: ";

bool startsWithAny(QStringView line, std::initializer_list<QStringView> beginnings)
{
    return std::ranges::any_of(beginnings, [line](QStringView beginning) {
        return !line.isEmpty() && line.front() == beginning.front() && line.startsWith(beginning);
    });
}

bool isIndented(QStringView line)
{
    return startsWithAny(line, {u"\t", u"  "});
}

bool isGoHeader(QStringView line)
{
    return startsWithAny(line, {u"panic: ", u"fatal error: ", u"SIGSEGV: ", u"SIGABRT: "});
}

bool isExceptionHeader(QStringView line)
{
    static const QRegularExpression header(
        R"(^(?:Exception in thread "|Unhandled [eE]xception[.:]|Uncaught )"
        R"(|[\w$.]*(?:Error|Exception|Throwable)(?: \[\w+\]| \(\w+\))?(?::|$)))");
    return header.match(line.left(300).toString()).hasMatch();
}

/// The first line from `from` on that `wanted` accepts, within the length of one message, or -1.
template<typename Predicate>
qsizetype findNearby(const Lines &lines, qsizetype from, Predicate wanted)
{
    for (qsizetype i = from; i < std::min(lines.size(), from + LongestMessage); ++i) {
        if (wanted(lines.at(i).trimmed()))
            return i;
        // A line with a level of its own is the next message.
        if (!isIndented(lines.at(i))
            && (isExceptionHeader(lines.at(i))
                || parseLogMessage(lines.at(i)).level != LogMessage::Level::None))
            break;
    }
    return -1;
}

qsizetype skipFrames(const Lines &lines, qsizetype from)
{
    while (from < lines.size() && continuesTrace(lines, from))
        ++from;
    return from;
}

std::optional<Trace> readGo(const Lines &lines, qsizetype at)
{
    if (!isGoHeader(lines.at(at)))
        return std::nullopt;
    Trace trace{.root = lines.at(at), .fatal = true};
    if (lines.value(at + 1).startsWith(u"\tpanic: "))
        trace.outer = lines.at(at + 1);
    const qsizetype dump =
        findNearby(lines, at + 1, [](QStringView line) { return line.startsWith(u"goroutine "); });
    trace.end = skipFrames(lines, std::max(dump, at + 1));
    return trace;
}

std::optional<Trace> readRust(const Lines &lines, qsizetype at)
{
    const QStringView line = lines.at(at);
    if (!line.startsWith(u"thread '")
        || !(line.contains(u" panicked at ") || line.endsWith(u"overflowed its stack")))
        return std::nullopt;
    const bool fatal = line.startsWith(u"thread 'main'");
    // Since Rust 1.73 the message has a line of its own.
    if (line.endsWith(u':') && at + 1 < lines.size())
        return Trace{lines.at(at + 1), line, fatal, skipFrames(lines, at + 2)};
    return Trace{line, {}, fatal, skipFrames(lines, at + 1)};
}

/// The members of an exception group are drawn in a box, and the first error in it is the root.
Trace readPythonGroup(const Lines &lines, qsizetype at)
{
    Trace trace{.root = lines.at(at), .fatal = true, .end = skipFrames(lines, at + 1)};
    for (qsizetype i = trace.end - 1; i > at; --i) {
        const QStringView line = lines.at(i).trimmed();
        if (line.startsWith(u"| ") && isExceptionHeader(line.sliced(2)))
            trace.root = line.sliced(2);
    }
    return trace;
}

std::optional<Trace> readPython(const Lines &lines, qsizetype at)
{
    if (!lines.at(at).endsWith(PythonHeader))
        return std::nullopt;
    if (lines.at(at).contains(u"Exception Group"))
        return readPythonGroup(lines, at);
    Trace trace{.fatal = lines.at(at) == PythonHeader};
    bool wraps = false;
    while (true) {
        const qsizetype error = skipFrames(lines, at + 1);
        if (error == lines.size())
            return trace.root.isEmpty() ? std::nullopt : std::optional(trace);
        // "raise ... from" wraps its cause. An error in a handler replaces the one it handled.
        trace.outer = wraps ? lines.at(error) : std::exchange(trace.root, lines.at(error));
        trace.end = skipFrames(lines, error + 1);
        const qsizetype link = findNearby(lines, error + 1, [](QStringView line) {
            return startsWithAny(line, {u"The above exception was", u"During handling of"});
        });
        at = link < 0 ? lines.size() : skipFrames(lines, link + 1);
        if (lines.value(at) != PythonHeader)
            return trace;
        wraps = lines.at(link).startsWith(u"The above");
    }
}

/// Spring Boot explains a failed start in prose, in place of a trace.
std::optional<Trace> readSpringReport(const Lines &lines, qsizetype at)
{
    if (lines.at(at) != u"APPLICATION FAILED TO START")
        return std::nullopt;
    const qsizetype heading =
        findNearby(lines, at + 1, [](QStringView line) { return line == u"Description:"; });
    const qsizetype description = heading < 0 ? at : skipFrames(lines, heading + 1);
    Trace trace{lines.value(description, lines.at(at)), {}, true, description + 1};
    while (trace.end < lines.size()
           && parseLogMessage(lines.at(trace.end)).level == LogMessage::Level::None)
        ++trace.end;
    return trace;
}

/// Terraform draws a bar beside an error.
std::optional<Trace> readTerraform(const Lines &lines, qsizetype at)
{
    if (!lines.at(at).startsWith(TerraformHeader))
        return std::nullopt;
    return Trace{lines.at(at).sliced(2), {}, true, skipFrames(lines, at + 1)};
}

/// Elixir indents each cause under the error that it led to.
std::optional<Trace> readElixir(const Lines &lines, qsizetype at)
{
    if (!lines.at(at).startsWith(u"** ("))
        return std::nullopt;
    Trace trace{.root = lines.at(at), .end = skipFrames(lines, at + 1)};
    for (qsizetype i = at + 1; i < trace.end; ++i) {
        if (lines.at(i).trimmed().startsWith(u"** (")) {
            trace.root = lines.at(i);
            trace.outer = lines.at(at);
        }
    }
    return trace;
}

/// Whether `lines[at]` names a deeper error than those above it.
bool namesCause(const Lines &lines, qsizetype at, QStringView root)
{
    const QStringView line = lines.at(at);
    // Indented, Java's "Caused by" belongs to a suppressed error.
    if (line.startsWith(u"Caused by:") || startsWithAny(line.trimmed(), {u"---> ", u"[cause]: "}))
        return !line.contains(u"(Inner Exception #");
    // Rust's anyhow lists the causes under a heading.
    return isIndented(line) && root.data() == lines.at(at - 1).data()
           && (root == u"Caused by:" || isIndented(root)) && !root.contains(u"[cause]")
           && !root.contains(u"--->");
}

/// Java, .NET and Node: a header, its frames, and its causes with theirs.
std::optional<Trace> readException(const Lines &lines, qsizetype at)
{
    const QStringView header = lines.at(at);
    if (!isExceptionHeader(header))
        return std::nullopt;
    Trace trace{.root = header, .fatal = opensFatalTrace(header), .end = at + 1};
    bool inMessage = true;
    for (; trace.end < lines.size(); ++trace.end) {
        const QStringView line = lines.at(trace.end);
        trace.fatal = trace.fatal || line.startsWith(u"Node.js v");
        if (namesCause(lines, trace.end, trace.root)) {
            trace.root = line;
            trace.outer = header;
            inMessage = true;
        } else if (continuesTrace(lines, trace.end)) {
            inMessage = inMessage && !line.trimmed().startsWith(u"at ");
        } else if (!inMessage || findNearby(lines, trace.end, [](QStringView next) {
                                     return next.startsWith(u"at ");
                                 }) < 0) {
            break;
        }
    }
    return trace;
}

} // namespace

std::optional<Trace> readTrace(const Lines &lines, qsizetype at)
{
    for (const auto read : {readGo, readRust, readPython, readSpringReport, readTerraform,
                            readElixir, readException}) {
        if (const std::optional<Trace> trace = read(lines, at))
            return trace;
    }
    return std::nullopt;
}

bool continuesTrace(const Lines &lines, qsizetype at)
{
    const QStringView line = lines.at(at);
    if (isIndented(line))
        return !line.endsWith(PythonHeader) || line.contains(u'|');
    if (line.startsWith(u'│'))
        return !line.startsWith(TerraformHeader);
    if (line.size() <= 2)
        return std::ranges::none_of(line, [](QChar c) { return c.isLetterOrNumber(); });
    // Go prints each function above its place.
    const QStringView next = lines.value(at + 1);
    if (startsWithAny(next, {u"\t", u"  ", u"/"}) && next.contains(u".go:")
        && (line.endsWith(u')') || !line.contains(u' ')))
        return !isGoHeader(line) && !line.front().isDigit() && !line.contains(u'\t');
    if (line.left(4).contains(u':') && line.contains(u": 0x")) // V8's native frames
        return true;
    return startsWithAny(line,
                         {u"at ", u" at ", u"... ", u"goroutine ", u"created by ", u"[signal ",
                          u"runtime stack:", u"stack backtrace:", u"Stack backtrace:", u"note: ",
                          u"--- End of", u"----- Native", u"Emitted '", u"Node.js v",
                          u"(Background on this error", u"[SQL: ", u"[parameters: "});
}

bool opensFatalTrace(QStringView line)
{
    return isGoHeader(line)
           || startsWithAny(line, {u"Exception in thread \"main\"", u"Unhandled exception.",
                                   u"Unhandled Exception:", u"thread 'main'"});
}

} // namespace sandscope
