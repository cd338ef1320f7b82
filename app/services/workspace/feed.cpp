#include "app/services/workspace/feed.h"

#include "app/services/workspace/heap.h"

#include <QRandomGenerator>

using namespace std::chrono_literals;
using std::chrono::milliseconds;

namespace sandscope {
namespace {

constexpr milliseconds LongestBackoff = 2min;
constexpr milliseconds LongestPoll = 35s;

milliseconds backoff(milliseconds interval, int failures)
{
    const milliseconds doubled = interval * (1 << std::min(failures - 1, 10));
    const milliseconds base = std::min(doubled, std::max(interval, LongestBackoff));
    // Up to a quarter more, so that a team's laptops do not all come back at the same moment.
    return base + base * QRandomGenerator::global()->bounded(250) / 1000;
}

} // namespace

Feed::Feed(SourcePtr source, Snapshot::Section section, Clock &clock)
    : m_clock(clock)
    , m_snapshot(std::make_shared<const Snapshot>(
          Snapshot{.id = QString::number(int(section)) + u':' + source->id,
                   .source = source,
                   .section = section}))
    , m_input{.source = std::move(source)}
{}

void Feed::setSource(const SourcePtr &source)
{
    m_input.source = source;
    publish(*m_snapshot);
    reassess();
}

void Feed::start(Fetch fetch)
{
    m_fetch = std::move(fetch);
    m_failures = 0;
    poll(Request::Lane::Poll);
}

void Feed::stop(const std::optional<Error> &problem)
{
    m_fetch = {};
    m_polling = false;
    m_request.cancel();
    m_timer.cancel();
    if (problem)
        fail(*problem);
}

void Feed::show(Listing listing)
{
    const QDateTime now = m_clock.now();
    m_unbroken = !m_error && m_input.listed.isValid() && !isOverdue();
    m_longestWait = m_interval;
    m_error.reset();
    m_failures = 0;
    m_input.listing = std::move(listing);
    m_input.listed = now;
    reassess();
}

void Feed::setInterval(milliseconds interval)
{
    m_longestWait = std::max(m_longestWait, interval);
    if (std::exchange(m_interval, interval) != interval && !m_polling)
        scheduleNext();
}

void Feed::refresh()
{
    if (m_fetch && !m_polling)
        poll(Request::Lane::User);
}

void Feed::wake()
{
    if (!m_fetch || isKeyRejected())
        return;
    // The answer may take a while, and last night's rows must not look live until then.
    if (!m_error && m_input.listed.isValid() && isOverdue())
        fail({Error::Kind::Offline, tr("This computer was asleep."), tr("Refreshing now.")});
    poll(Request::Lane::Poll);
}

void Feed::addFetched(const SandboxPtr &sandbox)
{
    for (SandboxPtr &listed : m_input.listing.sandboxes) {
        if (listed->id != sandbox->id || listed->raw == sandbox->raw)
            continue;
        // It is newer than the list, but only the list knows how long a name must be to differ.
        Sandbox named = *sandbox;
        named.name = listed->name;
        listed = std::make_shared<const Sandbox>(std::move(named));
        m_input.fetched.insert(sandbox->id, listed);
        reassess();
        return;
    }
}

void Feed::addProbe(const QString &sandboxId, const QString &partKey, const ProbePtr &probe)
{
    m_input.probes[sandboxId].insert(partKey, probe);
    m_unbroken = m_unbroken.value_or(true);
    // Probes come in batches, and one assessment does for all of them.
    m_assessing = true;
    post(m_assessment.restart(), [this] { reassess(); });
    if (const QDateTime now = m_clock.now(); !m_lapseSet.isValid() || m_lapseSet.secsTo(now) >= 1) {
        m_lapseSet = now;
        m_clock.after(Probe::Lifetime + 1s, this, [this] { reassess(); });
    }
}

void Feed::addDiagnosis(const EntryPtr &entry)
{
    EntryPtr &kept = m_input.diagnosed[entry->sandbox->id];
    if (kept && kept->diagnosis->depth > entry->diagnosis->depth && isSameTrouble(*kept, *entry))
        return;
    kept = entry;
    // Starting again for each of a stream of diagnoses would keep a poll from ever showing.
    if (m_assessing)
        m_diagnosesWaiting = true;
    else
        reassess();
}

void Feed::poll(Request::Lane lane)
{
    m_timer.cancel();
    m_polling = true;
    m_fetch(m_input.listing.sandboxes, lane, m_request.restart(),
            [this, asked = m_clock.now()](Result<Listing> listing) {
                m_polling = false;
                m_lastPoll = m_clock.now();
                if (listing) {
                    m_asked = asked;
                    show(std::move(*listing));
                } else {
                    fail(listing.error());
                }
                scheduleNext();
            });
}

void Feed::fail(const Error &error)
{
    ++m_failures;
    m_error = error;
    publish(*m_snapshot);
}

bool Feed::isOverdue() const
{
    return milliseconds(m_input.listed.msecsTo(m_clock.now())) > m_longestWait + LongestPoll;
}

bool Feed::isKeyRejected() const
{
    return m_error
           && (m_error->kind == Error::Kind::Unauthorized
               || m_error->kind == Error::Kind::Forbidden);
}

void Feed::scheduleNext()
{
    m_timer.cancel();
    if (!m_fetch || m_interval == 0ms || isKeyRejected())
        return;
    milliseconds wait = m_interval;
    if (m_error) {
        wait = std::max<milliseconds>(backoff(m_interval, std::max(m_failures, 1)),
                                      m_error->retryAfter.value_or(0s));
    }
    const milliseconds waited(m_lastPoll.msecsTo(m_clock.now()));
    m_clock.after(wait - std::clamp(waited, 0ms, wait), m_timer.restart(),
                  [this] { poll(Request::Lane::Poll); });
}

void Feed::reassess()
{
    if (!m_input.listed.isValid())
        return;
    m_assessing = true;
    m_diagnosesWaiting = false;
    SnapshotInput input = m_input;
    input.now = m_clock.now();
    input.previous = m_snapshot->entries;
    computeInBackground<Assessed>(m_assessment.restart(),
                                  std::bind_front(assessListing, std::move(input)),
                                  std::bind_front(&Feed::adopt, this));
}

void Feed::adopt(Assessed assessed)
{
    m_assessing = false;
    forgetUnlisted();

    Snapshot snapshot = *m_snapshot;
    snapshot.entries = std::move(assessed.entries);
    snapshot.fieldsInUse = std::move(assessed.fieldsInUse);
    snapshot.warnings = m_input.listing.warnings;
    snapshot.clockOffset = m_input.listing.clockOffset;
    snapshot.lastSuccess = m_input.listed;
    const std::optional<bool> unbroken = std::exchange(m_unbroken, std::nullopt);
    m_snapshot = std::make_shared<const Snapshot>(snapshot);
    if (m_diagnosesWaiting)
        reassess();
    else
        forgetOutdatedDiagnoses();
    publish(std::move(snapshot));
    if (unbroken)
        emit polled({m_snapshot, m_asked,
                     m_snapshot->lastSuccess.addMSecs((m_interval + LongestPoll).count()),
                     *unbroken});
    if (m_interval > 0ms)
        trimHeapSoon();
}

void Feed::forgetUnlisted()
{
    if (m_input.fetched.isEmpty() && m_input.probes.isEmpty())
        return;
    QSet<QString> listed;
    for (const SandboxPtr &sandbox : std::as_const(m_input.listing.sandboxes))
        listed.insert(sandbox->id);
    const auto isUnlisted = [&listed](auto item) { return !listed.contains(item.key()); };
    m_input.fetched.removeIf(isUnlisted);
    m_input.probes.removeIf(isUnlisted);
}

void Feed::forgetOutdatedDiagnoses()
{
    if (m_input.diagnosed.isEmpty())
        return;
    QSet<const Diagnosis *> shown;
    for (const EntryPtr &entry : m_snapshot->entries)
        shown.insert(entry->diagnosis.get());
    m_input.diagnosed.removeIf(
        [&shown](auto item) { return !shown.contains(item.value()->diagnosis.get()); });
}

void Feed::publish(Snapshot snapshot)
{
    snapshot.source = m_input.source;
    snapshot.error = m_error;
    m_snapshot = std::make_shared<const Snapshot>(std::move(snapshot));
    emit changed();
}

} // namespace sandscope
