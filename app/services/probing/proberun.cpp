#include "app/services/probing/proberun.h"

#include "models/core/text.h"
#include "models/core/times.h"

#include <algorithm>

using namespace std::chrono_literals;

namespace sandscope {

QList<const Part *> serversOf(const Subject &subject)
{
    QList<const Part *> servers;
    for (const Part &part : subject.sandbox().parts) {
        if (part.kind == Part::Kind::Server
            && (subject.partKey.isEmpty() || subject.partKey == part.key))
            servers.append(&part);
    }
    return servers;
}

ProbeRun::ProbeRun(Workspace &workspace, const QList<Subject> &subjects, ProbeRunOptions options,
                   QObject *parent)
    : QObject(parent)
    , m_workspace(workspace)
    , m_options(std::move(options))
    , m_queue(workspace.clock(), m_options.parallel)
    , m_fetcher(std::make_unique<UrlFetcher>(workspace))
{
    connect(m_fetcher.get(), &UrlFetcher::fetched, this, [this](const Subject &subject) {
        markDone(subject);
        probeServersOf(subject);
        advance();
    });
    connect(m_fetcher.get(), &UrlFetcher::failed, this,
            [this](const Subject &subject, const Error &error) {
                markDone(subject);
                skip(subject, tr("Its URLs could not be fetched. %1").arg(error.cause),
                     error.kind != Error::Kind::NotFound);
                advance();
            });
    QSet<QString> wholeSandboxes;
    for (const Subject &subject : subjects) {
        if (subject.partKey.isEmpty())
            wholeSandboxes.insert(subject.key());
    }
    for (const Subject &subject : subjects) {
        if (subject.partKey.isEmpty() || !wholeSandboxes.contains(subject.key()))
            plan(subject);
    }
    post(this, [this] { advance(); });
}

void ProbeRun::plan(const Subject &subject)
{
    if (m_options.skipIdle && subject.sandbox().isIdle()) {
        skip(subject, tr("It is idle in the pool, and no run holds it."), false);
        return;
    }
    m_checkedKeys.insert(subject.key());
    if (m_fetcher->isNeededFor(subject)) {
        markOpen(subject);
        m_fetcher->add(subject);
    } else {
        probeServersOf(subject);
    }
}

void ProbeRun::markOpen(const Subject &subject)
{
    QSet<QString> &keys = m_open[subject.key()];
    m_openCount -= keys.size();
    for (const Part *part : serversOf(subject))
        keys.insert(part->key);
    m_openCount += keys.size();
}

void ProbeRun::markDone(const Subject &subject)
{
    QSet<QString> keys = m_open.take(subject.key());
    m_openCount -= keys.size();
    keys.remove(subject.partKey);
    if (subject.partKey.isEmpty() || keys.isEmpty())
        return;
    m_openCount += keys.size();
    m_open.insert(subject.key(), keys);
}

void ProbeRun::probeServersOf(const Subject &subject)
{
    const QList<const Part *> servers = serversOf(subject);
    if (servers.isEmpty())
        return;
    const Redactor redactor = m_workspace.redactor(subject);
    for (const Part *part : servers) {
        const Subject server{subject.snapshot, subject.entry, part->key};
        if (part->server().url.isEmpty()) {
            // While its list fails, the URL is not asked for.
            skip(server, tr("%1 has no URL.").arg(part->name), !subject.isCurrent());
            continue;
        }
        QSet<QString> &open = m_open[server.key()];
        if (open.contains(part->key))
            continue;
        open.insert(part->key);
        ++m_openCount;
        m_queue.add({QUrl(part->server().url), m_workspace.caFile(subject.source()), redactor},
                    m_probes, std::bind_front(&ProbeRun::take, this, server));
    }
}

void ProbeRun::take(const Subject &server, Probe probe)
{
    const Part &part = *server.part();
    probe.serverUpdated = part.server().updated;
    // The rules that tell a probe's age go by the service's clock.
    probe.time = server.snapshot->serviceTime(probe.time);
    // Namesakes nearly always have the same tools, and can then share one list in memory.
    QList<Tool> &latest = m_latestTools[ServerKind::of(server.sandbox(), part)];
    if (probe.tools == latest)
        probe.tools = latest;
    latest = probe.tools;
    // What it lacked before counts until the run has compared it anew.
    if (const ProbePtr earlier = server.entry->probes.value(part.key))
        probe.missingTools = lackingTools(probe, earlier->missingTools);

    if (m_published == m_results.size())
        m_workspace.clock().after(250ms, m_probes, [this] { publish(); });
    m_results.append({server, std::make_shared<const Probe>(std::move(probe))});
    markDone(server);
    advance();
}

void ProbeRun::skip(const Subject &subject, const QString &text, bool isGap)
{
    m_report.skipped.append({subject.sandbox().name, text, isGap});
}

void ProbeRun::advance()
{
    if (m_state != State::Probing)
        return;
    if (m_openCount == 0 && m_fetcher->pending() == 0) {
        m_state = State::Judging;
        post(this, [this] { judge(); });
    }
    emit progressed();
}

void ProbeRun::cancel()
{
    if (m_state != State::Probing)
        return;
    m_state = State::Judging;
    m_report.cancelled = true;
    m_probing.cancel();
    m_fetcher.reset();
    for (const Subject &subject : allSubjects(m_workspace.fleet())) {
        if (m_open.contains(subject.key()))
            skip(subject, tr("The check was stopped before all its servers were probed."), true);
    }
    m_open.clear();
    post(this, [this] { judge(); });
}

void ProbeRun::publish()
{
    for (const Probed &result : m_results.sliced(std::exchange(m_published, m_results.size())))
        m_workspace.addProbe(result.server, result.probe);
}

void ProbeRun::judge()
{
    m_probing.cancel();
    m_fetcher.reset();
    publish();
    judgeReach();
    m_workspace.whenAssessed(this, [this] {
        judgeTools();
        m_workspace.whenAssessed(this, [this] { finish(); });
    });
}

// A server that cannot be reached is down if others can. If none can, the fault is on our side.
void ProbeRun::judgeReach()
{
    const bool anyReached = std::ranges::any_of(m_results, [](const Probed &result) {
        return result.probe->outcome != Probe::Outcome::Unreachable;
    });
    for (const auto &[server, probe] : std::as_const(m_results)) {
        if (probe->answered()) {
            ++m_report.answered;
        } else if (probe->outcome == Probe::Outcome::NeedsCredentials) {
            ++m_report.needCredentials;
        } else if (probe->outcome == Probe::Outcome::Failed) {
            ++m_report.failed;
        } else if (probe->obstacle != Probe::Obstacle::NoConnection) {
            skip(server, server.part()->name + ": " + probe->detail,
                 !anyReached || probe->obstacle == Probe::Obstacle::RateLimit);
        } else if (anyReached) {
            ++m_report.failed;
            auto down = std::make_shared<Probe>(*probe);
            down->outcome = Probe::Outcome::Failed;
            down->detail = probe->steps.last().detail;
            m_workspace.addProbe(server, down);
        } else {
            m_report.networkFault =
                tr("No server could be reached, so the fault is probably on this side. %1")
                    .arg(probe->detail);
        }
    }
}

// Earlier probes that still count are compared too, so the order of probing makes no difference.
void ProbeRun::judgeTools()
{
    QList<std::pair<ServerKind, Probed>> known;
    ToolCensus census;
    for (const Subject &subject : allSubjects(m_workspace.fleet())) {
        for (const Part &part : subject.sandbox().parts) {
            if (const ProbePtr probe = subject.entry->probes.value(part.key)) {
                const ServerKind kind = ServerKind::of(subject.sandbox(), part);
                known.append({kind, {{subject.snapshot, subject.entry, part.key}, probe}});
                census.add(kind, *probe);
            }
        }
    }
    m_usualTools = census.usualTools();
    for (const auto &[kind, result] : std::as_const(known)) {
        const ToolList expected = m_options.expected.value(kind);
        const QStringList usual =
            census.count(kind) > 1 ? m_usualTools.value(kind).keys() : result.probe->missingTools;
        if (census.count(kind) == 1 && expected.isEmpty() && result.probe->answered()
            && m_checkedKeys.contains(result.server.key()))
            m_report.uncompared.append(kind.name);
        Probe probe = *result.probe;
        probe.missingTools = lackingTools(probe, usual + expected.keys());
        probe.changedTools = changedTools(probe, expected);
        if (probe.missingTools != result.probe->missingTools
            || probe.changedTools != result.probe->changedTools)
            m_workspace.addProbe(result.server, std::make_shared<const Probe>(std::move(probe)));
    }
}

void ProbeRun::finish()
{
    m_state = State::Finished;
    m_report.checked = m_checkedKeys.size();
    m_report.probed = m_results.size();
    for (const Subject &subject : allSubjects(m_workspace.fleet())) {
        if (m_checkedKeys.contains(subject.key()) && subject.entry->isProblem())
            m_report.problems.append(subject);
    }
    emit finished();
}

bool ProbeRun::isBusyWith(const Subject &subject) const
{
    if (m_state != State::Probing)
        return !isFinished() && m_checkedKeys.contains(subject.key());
    const auto open = m_open.find(subject.key());
    return open != m_open.end() && (subject.partKey.isEmpty() || open->contains(subject.partKey));
}

QString ProbeRun::progressText() const
{
    return joined(
        {tr("Probed %L1 of %n server(s).", nullptr, int(serversInAll())).arg(serversDone()),
         fetchingText()},
        " ");
}

QString ProbeRun::fetchingText() const
{
    if (!m_fetcher || m_fetcher->pending() == 0)
        return {};
    return tr("Fetching the URLs of %n sandbox(es) takes about %1 at the rate limit.", nullptr,
              int(m_fetcher->pending()))
        .arg(spanText(std::chrono::ceil<std::chrono::seconds>(m_fetcher->timeLeft())));
}

} // namespace sandscope
