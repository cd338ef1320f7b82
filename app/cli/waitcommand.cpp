#include "app/cli/waitcommand.h"

#include "app/cli/console.h"
#include "app/cli/diagnosing.h"
#include "app/cli/output.h"
#include "app/cli/resolve.h"
#include "models/core/printable.h"
#include "models/core/tr.h"
#include "models/domain/assessment.h"

#include <algorithm>

using namespace std::chrono_literals;

namespace sandscope::cli {
namespace {

constexpr auto Interval = 1s;
/// How long the diagnosis may take once the wait is over.
constexpr auto DiagnosisTime = 10s;

/// A failed check or job does not keep a sandbox from serving.
bool isUp(const Entry &entry)
{
    const auto works = [&entry](const Part &part) {
        const Finding *finding = entry.findingAbout(part);
        return entry.partHealth(part).value_or(Health::Ok) == Health::Ok
               && !(finding && finding->rule->coversTunnels);
    };
    return (entry.health == Health::Ok || entry.health == Health::Degraded)
           && std::ranges::all_of(entry.sandbox->parts, works);
}

bool hasFailedForGood(const Entry &entry)
{
    return std::ranges::any_of(entry.findings, [](const Finding &finding) {
        return finding.id() == u"resource-failed" || finding.id() == u"sandbox-error";
    });
}

/// Asks about the one sandbox, since its whole list can be thousands of times larger.
Result<Subject> polled(Subject subject, Loader &loader)
{
    Workspace &workspace = loader.workspace();
    Service *service = workspace.service(subject.source());
    if (!service)
        return failure(Error::Kind::Local, Tr::tr("The connection is closed."));
    const Result<Listing> listing = loader.waiter().await<Listing>(std::bind_front(
        &Service::get, service, subject.sandbox().id, subject.entry->sandbox, Request::Lane::Poll));
    return listing.map([&](const Listing &one) {
        Entry entry{.key = subject.key(),
                    .source = subject.entry->source,
                    .sandbox = one.sandboxes.first()};
        assess(entry, workspace.clock().now().addMSecs(one.clockOffset.count()));
        subject.entry = std::make_shared<const Entry>(std::move(entry));
        return subject;
    });
}

/// Returns false if the command's time ran out.
bool pause(std::chrono::milliseconds length, Loader &loader)
{
    Scope timer;
    bool over = false;
    loader.workspace().clock().after(length, timer.restart(), [&over] { over = true; });
    return loader.waiter().waitUntil([&over] { return over; });
}

} // namespace

ExitStatus runWait(const Invocation &invocation, Loader &loader)
{
    Subject subject = resolve(invocation, loader);
    if (!subject)
        return Failed;
    std::optional<Error> error;
    while (!isUp(*subject.entry) && !hasFailedForGood(*subject.entry)) {
        showProgress(Tr::tr("Waiting: %1").arg(subject.entry->mainFindingText()));
        if (!pause(error ? error->retryAfter.value_or(Interval) + Interval : Interval, loader))
            break;
        const Result<Subject> latest = polled(subject, loader);
        if (latest) {
            subject = *latest;
            error.reset();
        } else if (latest.error() != Waiter::timedOut()) {
            error = latest.error();
        }
        if (error && !error->isTransient()) {
            complain(error->message());
            return Failed;
        }
    }
    showProgress({});

    if (isUp(*subject.entry)) {
        if (subject.entry->isUnproven())
            complain(Tr::tr("Its servers were not probed. \"sandscope why\" asks them."));
        const QString ready = Tr::tr("%1 is ready.").arg(oneLine(subject.sandbox().name)) + u'\n';
        return conclude(invocation.output == u"json" ? diagnosisOutput(subject, invocation) : ready,
                        false);
    }
    if (!hasFailedForGood(*subject.entry))
        complain(Tr::tr("Timed out: it was not ready within the time of --timeout."));
    if (error)
        complain(
            Tr::tr("The last poll failed, so its status may be old. %1").arg(error->message()));
    loader.waiter().restart(DiagnosisTime);
    // Servers are probed as the workspace knows them, which is still as they were at first.
    Workspace &workspace = loader.workspace();
    (void)loader.waiter().await<void>(
        std::bind_front(&Workspace::fetchDetails, &workspace, subject));
    const Subject explained = diagnosed(subject, Diagnosis::Depth::Full, loader);
    return print(diagnosisOutput(explained, invocation)) ? BadAnswer : Failed;
}

} // namespace sandscope::cli
