#include "app/mcp/probe.h"

#include "app/mcp/session.h"
#include "models/core/text.h"

#include <QUrlQuery>

using namespace std::chrono_literals;

namespace sandscope::mcp {
namespace {

/// Long text is cut only afterwards, since half a secret would not be recognised.
Probe scrubbed(Probe probe, const Target &target)
{
    QStringList access;
    for (const auto &[name, value] : QUrlQuery(target.url).queryItems(QUrl::FullyDecoded))
        access.append(value);
    Redactor redactor = target.redactor;
    redactor.addSecrets(access);

    probe.detail = clipped(redactor.scrub(probe.detail), 400);
    probe.serverName = clipped(redactor.scrub(probe.serverName), 200);
    probe.serverVersion = clipped(redactor.scrub(probe.serverVersion), 100);
    for (ProbeStep &step : probe.steps)
        step.detail = clipped(redactor.scrub(step.detail), 400);
    for (Tool &tool : probe.tools) {
        tool.name = clipped(redactor.scrubName(tool.name), 200);
        tool.title = redactor.scrub(tool.title);
        tool.description = redactor.scrub(tool.description);
        tool.inputSchema = redactor.scrub(QString::fromUtf8(tool.inputSchema)).toUtf8();
    }
    return probe;
}

void attempt(const Target &target, Clock &clock, QObject *context, std::function<void(Probe)> done)
{
    (new Session(target.url, target.caFile, clock, context))
        ->start([target, done = std::move(done)](Probe probe) {
            done(scrubbed(std::move(probe), target));
        });
}

} // namespace

void probe(const Target &target, Clock &clock, QObject *context, std::function<void(Probe)> done)
{
    attempt(target, clock, context, [=, &clock, done = std::move(done)](const Probe &first) {
        if (first.outcome != Probe::Outcome::Failed) {
            done(first);
            return;
        }
        const auto withBothAttempts = [first, done](Probe second) {
            second.steps = first.steps + second.steps;
            done(std::move(second));
        };
        clock.after(500ms, context,
                    [=, &clock] { attempt(target, clock, context, withBothAttempts); });
    });
}

} // namespace sandscope::mcp
