#include "models/diagnosis/runs.h"

#include "models/core/text.h"
#include "models/core/tr.h"
#include "models/diagnosis/logverdict.h"
#include "models/diagnosis/quote.h"

#include <QRegularExpression>

#include <algorithm>

namespace sandscope {
namespace {

using Source = Evidence::Source;

constexpr qsizetype MostChecks = 3;
/// How many lines under the name of a failed test are read.
constexpr qsizetype LongestAssertion = 8;

/// Gives `cause` the words "title: gist" and "lead: gist.", and the signature of the gist.
void reword(Cause &cause, const Sandbox &sandbox, const QString &title, const QString &lead,
            const QString &gist)
{
    cause.title = withGist(title, gist, LongestGistInTitle);
    cause.text = sentence(withGist(lead, gist, LongestGistInText));
    cause.signature = signatureOf(gist, {sandbox.name, sandbox.routingKey, cause.part});
}

std::optional<LogVerdict> judgeOutput(const QStringList &output)
{
    Lines lines;
    for (const QString &line : output)
        appendLines(lines, line);
    return judgeLog(lines);
}

/// The steps stop at the one that fails, so it is the last to have logged.
std::pair<QString, std::optional<LogVerdict>> judgeLastStep(const PartLog &log)
{
    QHash<QString, Lines> steps;
    QStringList order;
    for (const LogLine &line : log.lines) {
        if (!steps.contains(line.container))
            order.append(line.container);
        appendLines(steps[line.container], line.text);
    }
    order.removeIf(isSidecar);
    const QString last = order.value(order.size() - 1);
    return {last, judgeLog(steps.value(last))};
}

LogVerdict failureOf(const QString &line, const QString &gist, const QStringList &support = {})
{
    return {LogVerdict::Kind::FinalError, quotedLine(line), quotedLine(gist.simplified()), support};
}

/// go test prints an assertion under the test's result or, with -v, above it.
std::optional<LogVerdict> failedGoTest(const QStringList &output)
{
    static const QRegularExpression result(R"(^--- FAIL: (\S+).*)");
    static const QRegularExpression assertion(R"(^\s+(?:\S+_test\.go:\d+:|Error:)\s+\S)");
    const qsizetype at = output.indexOf(result);
    if (at < 0)
        return std::nullopt;
    const QString name = result.match(output.at(at)).captured(1);
    QString line;
    for (qsizetype i = at + 1; output.value(i).startsWith(u' '); ++i) {
        if (output.at(i).contains(assertion))
            line = output.at(i);
    }
    for (qsizetype i = at - 1; line.isEmpty() && output.value(i).startsWith(u' '); --i) {
        if (output.at(i).contains(assertion))
            line = output.at(i);
    }
    if (line.isEmpty())
        return std::nullopt;
    return failureOf(line, name + ": " + line, {quotedLine(output.at(at))});
}

/// Jest names the test after a bullet, and says what it expected before it shows the code.
std::optional<LogVerdict> failedJestTest(const QStringList &output)
{
    static const QRegularExpression heading(R"(^\s*● (?!Console$).+)");
    static const QRegularExpression code(R"(^\s*(?:>? *\d+ \||at |● )|^\S)");
    const qsizetype at = output.indexOf(heading);
    if (at < 0)
        return std::nullopt;
    QStringList said;
    for (const QString &line : output.mid(at + 1, LongestAssertion)) {
        if (line.contains(code))
            break;
        if (!line.trimmed().isEmpty() && said.size() < MostChecks)
            said.append(quotedLine(line));
    }
    const QString name = output.at(at).trimmed().sliced(1);
    return failureOf(output.at(at), joined({name, said.join(u", ")}, ": "), said);
}

/// A test runner reports a failure in passing, and ends in a count.
std::optional<LogVerdict> failedTest(const QStringList &output)
{
    static const QRegularExpression failure(
        R"(^\W*(?:FAIL(?:ED)?\b[:\s]+\S+.|not ok\b|Assertion(?:Failed)?Error\b)|^\s*[✗✕✘] )");
    for (const auto read : {failedGoTest, failedJestTest}) {
        if (std::optional<LogVerdict> verdict = read(output))
            return verdict;
    }
    const auto found = std::ranges::find_if(
        output, [](const QString &line) { return line.left(200).contains(failure); });
    return found == output.end() ? std::nullopt : std::optional(failureOf(*found, *found));
}

} // namespace

std::optional<Conclusion> diagnoseResource(const Sandbox &sandbox, Cause cause,
                                           const QList<PartLog> &logs)
{
    for (const PartLog &log : logs) {
        const auto [step, verdict] = judgeLastStep(log);
        // Where the status names no resource, only an error shows which one failed.
        if (!verdict || (cause.partKey.isEmpty() && !verdict->showsFailure()))
            continue;
        cause.partKey = log.partKey;
        cause.part = sandbox.parts.value(sandbox.indexOfPart(log.partKey)).name;
        reword(cause, sandbox, Tr::tr("Resource failed"),
               Tr::tr("Resource %1 failed in %2").arg(cause.part, step), verdict->gist);
        Conclusion conclusion{cause};
        for (const QString &line : QStringList{verdict->line} + verdict->support)
            conclusion.evidence.append({Source::Log, line, log.partKey, step});
        return conclusion;
    }
    return std::nullopt;
}

Conclusion diagnoseJob(const Sandbox &sandbox, Cause cause, const JobOutput &output)
{
    const Job &job = output.job;
    QList<LogVerdict> verdicts;
    const std::optional<LogVerdict> test = failedTest(output.out + output.err);
    if (test)
        verdicts.append(*test);
    for (const QStringList &stream : {output.err, output.out}) {
        if (const std::optional<LogVerdict> verdict = judgeOutput(stream))
            verdicts.append(*verdict);
    }
    std::ranges::stable_sort(verdicts, std::greater(), &LogVerdict::kind);

    const QString ending =
        joined({job.exitCode ? Tr::tr("exit code %1").arg(*job.exitCode) : QString(),
                quotedLine(job.cause)},
               ": ");
    reword(cause, sandbox, Tr::tr("Job failed"), Tr::tr("Job %1 failed").arg(job.name),
           verdicts.isEmpty() ? ending : verdicts.first().gist);
    cause.next = Tr::tr("Read the job's whole output, fix what it reports, and submit it again.");
    QStringList lines;
    for (const LogVerdict &verdict : std::as_const(verdicts)) {
        lines.append(verdict.line);
        if (test && verdict.line == test->line)
            lines += test->support;
    }
    lines.append(ending);
    lines.removeAll(QString());
    lines.removeDuplicates();
    Conclusion conclusion{cause};
    for (const QString &line : std::as_const(lines))
        conclusion.evidence.append({Source::Job, line, {}, job.name});
    return conclusion;
}

std::optional<Conclusion> diagnoseChecks(const Sandbox &sandbox, Cause cause,
                                         const QList<TestExecution> &executions)
{
    QList<Evidence> evidence;
    for (const TestExecution &execution : executions) {
        for (const Check &check : execution.checks) {
            if (!check.failed() || evidence.size() == MostChecks)
                continue;
            const QString line = quotedLine(joined({check.name, check.errors.first()}, ": "));
            if (evidence.isEmpty()) {
                reword(cause, sandbox, Tr::tr("Check failed"),
                       Tr::tr("A check of test %1 failed").arg(execution.name), line);
            }
            if (std::ranges::count(evidence, line, &Evidence::text) == 0)
                evidence.append({Source::Check, line, {}, execution.name});
        }
    }
    cause.next = Tr::tr("Fix the change, or the check if the new behaviour is meant.");
    return evidence.isEmpty() ? std::nullopt : std::optional(Conclusion{cause, evidence});
}

std::optional<Conclusion> diagnoseTestRuns(const Sandbox &sandbox, Cause cause,
                                           const QList<TestExecution> &executions)
{
    for (const TestExecution &execution : executions) {
        if (execution.phase != u"failed" || execution.cause.isEmpty())
            continue;
        const QString line = quotedLine(execution.cause);
        reword(cause, sandbox, Tr::tr("Test failed"), Tr::tr("Test %1 failed").arg(execution.name),
               line);
        cause.next = Tr::tr("Fix what stopped the test, and run it again.");
        return Conclusion{cause, {{Source::Check, line, {}, execution.name}}};
    }
    return std::nullopt;
}

std::optional<Conclusion> diagnoseDiffs(Cause cause, const QList<TestExecution> &executions)
{
    for (const TestExecution &execution : executions) {
        const int red = int(execution.diffs.of(u"red"));
        if (red == 0)
            continue;
        const QString line =
            Tr::tr("Test %1 has %n red difference(s) from the baseline", nullptr, red)
                .arg(execution.name);
        cause.title = withGist(cause.title, execution.name, LongestGistInTitle);
        cause.text = sentence(line);
        cause.signature = execution.name;
        return Conclusion{cause, {{Source::Check, line, {}, execution.name}}};
    }
    return std::nullopt;
}

} // namespace sandscope
