#include "models/diagnosis/logverdict.h"

#include "models/diagnosis/invalidfields.h"
#include "models/diagnosis/logmessage.h"
#include "models/diagnosis/quote.h"

#include <QRegularExpression>

#include <algorithm>
#include <ranges>

namespace sandscope {
namespace {

using Kind = LogVerdict::Kind;
using Level = LogMessage::Level;

/// How many messages from the end of a log are read closely.
constexpr qsizetype TailLength = 80;
/// How many messages the next run may have logged for a crash to count as the last word.
constexpr qsizetype LongestRestart = 12;
/// How many messages may follow an error for it to be what ended a process that restarts.
constexpr qsizetype LongestFarewell = 1;
/// How many messages of advice may stand between an error and the report of a failed command.
constexpr qsizetype LongestAdvice = 8;

/// One message of a log, with the trace that belongs to it.
struct Statement
{
    enum class Weight { Ordinary, Complaint, Error, Fatal };

    Weight weight = Weight::Ordinary;
    Level level = Level::None;
    bool isAftermath = false; ///< It says that the process is ending, and not why.
    QString line;
    QString gist;
    QString outer;
};

using Weight = Statement::Weight;

QRegularExpression anyCase(const QString &pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

bool readsLikeFailure(const QString &text)
{
    static const QRegularExpression failure = anyCase(
        R"((?<!\b0 |\bno |[/_.=-])\b(?:error|fatal|failed|failure|cannot|can't|could not|couldn't)"
        R"(|unable to|not found|no such|denied|refused|missing|invalid|not (?:set|defined))"
        R"(|must (?:be|not)|is required|unbound variable|parameter null|timed out|already in use)"
        R"(|required (?:\w+ )?(?:variable|setting|flag|argument)|exceeded)"
        R"(|does not exist|(?:unknown|unrecognized) (?:flag|option|command|argument)s?)"
        R"(|segmentation fault|core dumped|out of memory|terminate called|panic)\b(?![=:] ?0\b|[/_-]))"
        R"(|\(\w[\w:]*Error\)$|^Killed$|\d Killed )");
    return text.contains(failure);
}

bool isRequest(const QString &text)
{
    static const QRegularExpression request(R"(\b(?:GET|POST|PUT|HEAD|DELETE)\b.*\b[1-5]\d\d\b)");
    return text.contains(request);
}

/// What a server logs when it has caught the error of one request, and goes on serving.
bool isCaughtByServer(const QString &text)
{
    static const QRegularExpression caught(
        R"(http2?: panic serving |(?i:panic recovered|recovered from panic)|Exception in ASGI application)"
        R"(|Exception on /\S* \[|Error handling request|Internal Server Error: /|Servlet\.service\(\))"
        R"(|exception has occurred while executing the request|\[ExceptionsHandler\])");
    return text.contains(caught);
}

/// An error that says itself that the process goes on, or that concerns only its telemetry.
bool isHarmless(const QString &text)
{
    static const QRegularExpression harmless = anyCase(
        R"(\b(?:retrying|will (?:retry|try)|trying again|retry in|reconnecting|ignor(?:ing|ed))"
        R"(|optional|falling back|using (?:the )?defaults?|continuing|skipping|non-?fatal)"
        R"(|deprecat\w+|(?:export|upload|send|push|flush)\w* (?:\d+ )?(?:traces|spans|metrics))\b)"
        R"(|\b(?:traces|metrics) export|telemetry)");
    return text.contains(harmless) || isCaughtByServer(text);
}

bool isAftermath(const Statement &statement)
{
    static const QRegularExpression wrapper(
        R"(^(?:npm (?:ERR!|error|notice)|error Command failed|info Visit https://yarn|ELIFECYCLE)"
        R"(|Crash dump is being written|Kernel pid terminated|.*Worker \(pid:\d+\) was sent SIG)"
        R"(|make(?:\[\d+\])?: \*\*\*|\[nodemon\]|Aborted\b|command terminated with|(?:Usage|Flags|Options)(?: of \S+)?:))");
    static const QRegularExpression ending = anyCase(
        R"(\b(?:exit(?:ing|ed)?|shut(?:ting)? ?down|stopp(?:ing|ed)|clos(?:ing|ed)|terminat\w+)"
        R"(|abort\w*|(?:good)?bye|clean(?:ing)? ?up|flush\w*|giving up|(?:startup|run) failed)"
        R"(|failed to (?:boot|start)|rolling back)\b|^(?:done|finished)\W*$)");
    static const QRegularExpression filler = anyCase(
        R"(\b(?:app|application|server|service|process|container|worker|master|main|step|job|pid)"
        R"(|reason|with|code|status|due|to|an?|the|is|now|errors?|fatal|failed|non-zero)\b|[\W\d]+)");
    if (statement.line.contains(wrapper))
        return true;
    if (!statement.gist.contains(ending))
        return false;
    // "No MERCHANT_ID, exiting" gives a reason as well.
    const QString rest = QString(statement.gist).remove(ending).replace(filler, " ");
    return statement.weight == Weight::Ordinary || !rest.simplified().contains(u' ');
}

Statement fromTrace(const Trace &trace, Level before)
{
    static const QRegularExpression framing(
        R"(^(?:Caused by: |---> |\[cause\]: |\d+: |panic: |fatal error: |Error: |Uncaught |\*\* )"
        R"(|Exception in thread "[^"]*" |Unhandled [eE]xception[.:] )*(?:(?:\w+\.)+(?=\w+(?::|$)))?)");
    Statement statement{.line = quotedLine(trace.root), .outer = quotedLine(trace.outer)};
    statement.gist = QString(statement.line).remove(framing);
    const bool logged = before >= Level::Warning && before != Level::Fatal;
    if (before == Level::Fatal || (trace.fatal && !logged))
        statement.weight = Weight::Fatal;
    else if (before != Level::Warning || trace.fatal)
        statement.weight = Weight::Error;
    return statement;
}

/// `before` is the level of the message above the trace, which may be what logged it.
Statement fromTraceAt(QStringView header, const Trace &trace, bool hasFrames, Level before)
{
    // Python prints the same for an error that it logs as for one that ends it.
    if (opensFatalTrace(header) || (trace.fatal && !header.endsWith(u"):")))
        return fromTrace(trace, Level::Fatal);
    if (hasFrames)
        return fromTrace(trace, before);
    // With no frames, "Error: ..." is a message of its own.
    Statement statement = fromTrace(trace, Level::None);
    if (isHarmless(statement.gist))
        statement.weight = Weight::Ordinary;
    return statement;
}

Weight weightOf(const LogMessage &message)
{
    if (message.level == Level::Fatal)
        return Weight::Fatal;
    if (isHarmless(message.text) || isRequest(message.text))
        return Weight::Ordinary;
    if (message.level == Level::Error)
        return Weight::Error;
    const bool complains = message.level == Level::None && readsLikeFailure(message.text);
    return complains ? Weight::Complaint : Weight::Ordinary;
}

Statement fromMessage(QStringView line)
{
    const LogMessage message = parseLogMessage(line);
    Statement statement{.weight = weightOf(message),
                        .level = message.level,
                        .line = quotedLine(line),
                        .gist = quotedLine(message.text)};
    if (statement.weight != Weight::Ordinary && !message.trace.isEmpty()) {
        Lines lines;
        appendLines(lines, message.trace);
        if (const std::optional<Trace> trace = readTrace(lines, 0)) {
            const Statement root = fromTrace(*trace, Level::None);
            return {statement.weight, message.level, false, root.line, root.gist, statement.gist};
        }
    }
    if (statement.gist.isEmpty())
        statement.gist = statement.line;
    else if (statement.line.size() < line.trimmed().size())
        statement.line = statement.gist;
    statement.isAftermath = isAftermath(statement);
    return statement;
}

/// .NET's console logger prints a level and a category, and indents the message under them.
Statement fromIndentedMessage(const Lines &lines, qsizetype at)
{
    Lines body;
    for (qsizetype i = at + 1; lines.value(i).startsWith(u"      "); ++i)
        body.append(lines.at(i).sliced(6));
    const QString joinedLine = lines.at(at).left(6).toString() + body.first().toString();
    Statement statement = fromMessage(joinedLine);
    statement.line = quotedLine(body.first());
    const std::optional<Trace> trace = body.size() > 1 ? readTrace(body, 1) : std::nullopt;
    if (isCaughtByServer(statement.line))
        return statement;
    return trace ? fromTrace(*trace, std::max(statement.level, Level::Warning)) : statement;
}

/// Appends the trace that begins at `at`, and returns the index of the line after it.
qsizetype appendTrace(QList<Statement> &statements, const Lines &lines, qsizetype at,
                      const Trace &trace)
{
    const Statement before = statements.value(statements.size() - 1);
    const QStringView header = lines.at(at);
    Statement statement = fromTraceAt(header, trace, trace.end > at + 1, before.level);
    if (isCaughtByServer(before.line) && statement.weight != Weight::Fatal)
        statement.weight = Weight::Ordinary;
    while (at < trace.end && lines.at(at).data() != trace.root.data())
        ++at;
    const std::optional<InvalidFields> fields = readInvalidFields(lines, at);
    if (fields) {
        statement.line = quotedLine(fields->message);
        statement.gist = quotedLine(fields->gist);
    }
    statements.append(statement);
    return fields ? std::max(trace.end, fields->end) : trace.end;
}

QList<Statement> readStatements(const Lines &lines, qsizetype at)
{
    QList<Statement> statements;
    while (at < lines.size()) {
        const QStringView line = lines.at(at);
        if (continuesTrace(lines, at)) {
            ++at;
        } else if (const std::optional<Trace> trace = readTrace(lines, at)) {
            at = appendTrace(statements, lines, at, *trace);
        } else {
            const bool heading = line.indexOf(u": ") == 4 && line.endsWith(u']')
                                 && lines.value(at + 1).startsWith(u"      ");
            statements.append(heading ? fromIndentedMessage(lines, at) : fromMessage(line));
            ++at;
        }
    }
    return statements;
}

qsizetype startOfTail(const Lines &lines)
{
    qsizetype at = lines.size();
    for (qsizetype seen = 0; at > 0 && seen < TailLength;)
        seen += continuesTrace(lines, --at) ? 0 : 1;
    return at;
}

LogVerdict verdictOf(Kind kind, const Statement &statement)
{
    LogVerdict verdict{kind, statement.line, statement.gist};
    if (!statement.outer.isEmpty())
        verdict.support.append(statement.outer);
    return verdict;
}

/// Whether the same was logged before, and the process went on rather than started again.
bool wasSurvived(const QList<Statement> &statements, qsizetype at)
{
    static const QRegularExpression waiting = anyCase(R"(\b(?:waiting|retry|sleeping))");
    const QString error = signatureOf(statements.at(at).gist);
    const QString opening = signatureOf(statements.first().gist);
    for (qsizetype i = 0; i + 1 < at; ++i) {
        const Statement &next = statements.at(i + 1);
        if (next.weight == Weight::Ordinary && !next.isAftermath
            && signatureOf(statements.at(i).gist) == error
            && (signatureOf(next.gist) != opening || next.gist.contains(waiting)))
            return true;
    }
    return false;
}

/// Whether the whole log is the same few messages, from a start on, three times or more.
bool repeatsOneRun(const QList<Statement> &statements)
{
    static const QRegularExpression start = anyCase(R"(\b(?:start|boot|launch|initiali[sz]))");
    QStringList said;
    for (const Statement &statement : statements)
        said.append(signatureOf(statement.gist));
    const qsizetype period = said.indexOf(said.first(), 1);
    return period >= 2 && said.size() >= 3 * period && said.size() % period == 0
           && said.first().contains(start)
           && said.sliced(period) == said.first(said.size() - period);
}

std::optional<LogVerdict> lastCrash(const QList<Statement> &statements)
{
    qsizetype following = 0;
    bool served = false;
    for (const Statement &statement : std::views::reverse(statements)) {
        if (statement.weight == Weight::Fatal && !statement.isAftermath) {
            const bool recovered = served || following > LongestRestart;
            return verdictOf(recovered ? Kind::EarlierError : Kind::Crash, statement);
        }
        following += statement.isAftermath ? 0 : 1;
        served = served || isRequest(statement.line);
    }
    return std::nullopt;
}

std::optional<LogVerdict> lastError(const QList<Statement> &statements)
{
    std::optional<LogVerdict> ending;
    qsizetype following = 0;
    for (qsizetype i = statements.size() - 1; i >= 0 && following <= LongestFarewell; --i) {
        const Statement &statement = statements.at(i);
        if (statement.isAftermath) {
            if (following == 0 && statement.weight >= Weight::Error)
                ending = verdictOf(Kind::FinalError, statement);
        } else if (statement.weight == Weight::Ordinary) {
            ++following;
        } else if (following == 0 && (ending || !wasSurvived(statements, i))) {
            const bool clear = ending || statement.weight >= Weight::Error;
            return verdictOf(clear ? Kind::FinalError : Kind::FinalWords, statement);
        } else if (statement.weight >= Weight::Error) {
            return ending ? ending : verdictOf(Kind::EarlierError, statement);
        }
    }
    return ending;
}

/// Where the log ends in a package manager's report that its command failed, the error before it.
std::optional<LogVerdict> errorOfFailedCommand(const QList<Statement> &statements)
{
    static const QRegularExpression failed(
        R"(Command failed with exit code [1-9]|ELIFECYCLE|^npm (?:ERR!|error) |^make\S*: \*\*\*)");
    auto statement = statements.crbegin();
    bool hasFailed = false;
    for (; statement != statements.crend() && statement->isAftermath; ++statement)
        hasFailed = hasFailed || statement->line.contains(failed);
    if (!hasFailed)
        return std::nullopt;
    const auto end = statement + std::min<qsizetype>(LongestAdvice, statements.crend() - statement);
    const auto worst = std::ranges::max_element(statement, end, {}, &Statement::weight);
    if (worst == end || worst->weight == Weight::Ordinary)
        return std::nullopt;
    return verdictOf(Kind::FinalError, *worst);
}

std::optional<LogVerdict> crashBefore(const Lines &lines, qsizetype end)
{
    for (qsizetype at = end - 1; at >= 0; --at) {
        const std::optional<Trace> trace =
            opensFatalTrace(lines.at(at)) ? readTrace(lines, at) : std::nullopt;
        if (trace)
            return verdictOf(Kind::EarlierError, fromTrace(*trace, Level::Fatal));
    }
    return std::nullopt;
}

/// `line` without the time that a container runtime or a logger put before it.
QStringView withoutStamp(QStringView line)
{
    if (line.size() < 20 || line.at(4) != u'-' || line.at(10) != u'T' || line.at(13) != u':')
        return line;
    const auto *const gap = std::ranges::find_if(line, [](QChar c) { return c.isSpace(); });
    return gap == line.end() ? QStringView() : QStringView(gap + 1, line.end());
}

} // namespace

void appendLines(Lines &lines, QStringView message)
{
    for (const QStringView line : message.tokenize(u'\n'))
        lines.append(withoutStamp(line));
}

std::optional<LogVerdict> judgeLog(const Lines &lines)
{
    const qsizetype tail = startOfTail(lines);
    const QList<Statement> statements = readStatements(lines, tail);
    if (statements.isEmpty())
        return std::nullopt;
    std::optional<LogVerdict> crash = lastCrash(statements);
    if (crash && crash->showsFailure())
        return crash;
    std::optional<LogVerdict> error = lastError(statements);
    if (error && error->showsFailure())
        return error;
    if (std::optional<LogVerdict> failure = errorOfFailedCommand(statements))
        return failure;

    const Statement &last = statements.last();
    for (std::optional<LogVerdict> earlier : {crash, error, crashBefore(lines, tail)}) {
        if (!earlier)
            continue;
        if (earlier->line != last.line)
            earlier->support.append(last.line);
        return earlier;
    }
    const bool repeats = tail == 0 && repeatsOneRun(statements);
    LogVerdict verdict = verdictOf(repeats ? Kind::Repeating : Kind::LastWords, last);
    // An error a little earlier may be harmless, but is worth more than the line before.
    const QList<Statement> recent = statements.mid(std::max<qsizetype>(statements.size() - 6, 0));
    const auto earlier =
        std::find_if(recent.crbegin() + 1, recent.crend(),
                     [](const Statement &any) { return any.weight >= Weight::Error; });
    if (recent.size() > 1)
        verdict.support.append((earlier == recent.crend() ? recent.crbegin() + 1 : earlier)->line);
    return verdict;
}

bool isSidecar(const QString &container)
{
    static const QRegularExpression sidecar(
        R"(sidecar|^(?:istio|linkerd|envoy|consul|kuma|vault-agent|daprd|cloud-?sql|oauth2-proxy)"
        R"(|fluent|filebeat|promtail|vector$|otel|otc-|opentelemetry|jaeger|datadog|dd-agent|xray))"
        R"(|-(?:exporter|shipper|forwarder|reloader)$)");
    return container.contains(sidecar);
}

} // namespace sandscope
