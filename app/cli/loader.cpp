#include "app/cli/loader.h"

#include "app/cli/console.h"
#include "app/connections/discovery.h"
#include "app/providers/demos/vendors.h"
#include "models/core/tr.h"

#include <QAbstractEventDispatcher>

namespace sandscope::cli {
namespace {

std::chrono::milliseconds intervalOf(const Invocation &invocation)
{
    // A log that is followed needs polls too, to learn of new secrets.
    if (invocation.command != Invocation::Command::Watch && !invocation.follow)
        return {};
    return invocation.refresh.value_or(Workspace::Options().interval);
}

} // namespace

Waiter::Waiter(Clock &clock, std::optional<std::chrono::milliseconds> timeout)
    : m_clock(clock)
{
    if (timeout)
        restart(*timeout);
}

void Waiter::restart(std::chrono::milliseconds timeout)
{
    m_timeIsUp = false;
    m_deadline = m_clock.now().addMSecs(timeout.count());
    m_clock.after(timeout, m_timer.restart(), [this] { m_timeIsUp = true; });
}

std::optional<std::chrono::milliseconds> Waiter::timeLeft() const
{
    if (!m_deadline.isValid())
        return std::nullopt;
    return std::chrono::milliseconds(std::max<qint64>(m_clock.now().msecsTo(m_deadline), 0));
}

bool Waiter::waitUntil(const std::function<bool()> &condition) const
{
    const auto isOver = [&] { return condition() || m_timeIsUp; };
    QEventLoop loop;
    // On Windows, one call can deliver the awaited event and then go to sleep.
    QAbstractEventDispatcher *dispatcher = QAbstractEventDispatcher::instance();
    QObject::connect(dispatcher, &QAbstractEventDispatcher::aboutToBlock, &loop, [&] {
        if (isOver())
            loop.wakeUp();
    });
    while (!isOver())
        loop.processEvents(QEventLoop::WaitForMoreEvents);
    return condition();
}

Error Waiter::timedOut()
{
    return {Error::Kind::Timeout, Tr::tr("Timed out: no answer within the time of --timeout.")};
}

Loader::Loader(const Invocation &invocation, Clock &clock)
    : m_invocation(invocation)
    , m_waiter(clock, invocation.timeout)
    , m_services(clock,
                 {.interval = intervalOf(invocation),
                  .revealSecrets = invocation.revealSecrets,
                  .leakAfter = invocation.leakAfter},
                 {.records = invocation.command == Invocation::Command::Watch})
{}

void Loader::load(const std::function<bool(const Fleet &)> &enough)
{
    if (m_invocation.files.isEmpty())
        connect();
    else
        openFiles();

    const bool inTime = m_waiter.waitUntil([&] {
        const Fleet fleet = workspace().fleet();
        return (!m_connections || m_connections->isSettled())
               && (std::ranges::none_of(fleet, &Snapshot::isLoading) || (enough && enough(fleet)));
    });
    reportFailures();
    for (const SnapshotPtr &snapshot : workspace().fleet()) {
        if (!inTime && snapshot->isLoading())
            fail(snapshot->fullTitle() + ": " + Waiter::timedOut().cause);
    }
    if (!inTime && !m_failed)
        fail(Waiter::timedOut().cause);
    if (m_failed || !workspace().fleet().isEmpty())
        return;
    if (m_knownNames.isEmpty()) {
        fail(Tr::tr("There is no connection. Set %1; add one in the window; or try --demo.")
                 .arg(keyVariables()));
    } else {
        fail(Tr::tr("No connection is named \"%1\". There are: %2.")
                 .arg(m_invocation.connection, m_knownNames.join(u", ")));
    }
}

void Loader::openFiles()
{
    const Redactor redactor = m_invocation.revealSecrets ? Redactor::revealing() : Redactor();
    for (const QString &path : m_invocation.files) {
        // On another thread, so that --timeout holds for an input that never ends.
        const auto read = [&](QObject *context, const Callback<SavedReply> &done) {
            computeInBackground<Result<SavedReply>>(
                context, [path, redactor] { return readSavedFile(path, redactor); }, done);
        };
        if (const Result<SavedReply> reply = m_waiter.await<SavedReply>(read))
            workspace().addSavedReply(*reply);
        else
            fail(reply.error().message());
    }
}

void Loader::connect()
{
    if (m_invocation.demo) {
        use(m_demo.emplace(workspace().clock(), demo::vendors).connections());
        return;
    }
    ConnectionManager &manager = m_connections.emplace(workspace().clock());
    QObject::connect(&manager, &ConnectionManager::changed, &workspace(),
                     [this] { use(m_connections->connections()); });
    QObject::connect(&manager, &ConnectionManager::warning, &workspace(),
                     [this](const QString &text) { fail(text); });
    manager.load();
}

void Loader::use(QList<Connection> connections)
{
    connections.removeIf([](const Connection &connection) { return !connection.settings.enabled; });
    m_knownNames.clear();
    for (const Connection &connection : std::as_const(connections))
        m_knownNames.append(connection.settings.name);
    connections.removeIf([&wanted = m_invocation.connection](const Connection &connection) {
        return !wanted.isEmpty()
               && wanted.compare(connection.settings.name, Qt::CaseInsensitive) != 0;
    });
    workspace().setConnections(connections);
}

void Loader::reportFailures()
{
    SnapshotPtr previous;
    for (const SnapshotPtr &snapshot : workspace().fleet()) {
        for (const QString &warning : snapshot->warnings)
            complain(snapshot->fullTitle() + ": " + warning);
        const bool repeats =
            previous && previous->source == snapshot->source && previous->error == snapshot->error;
        if (snapshot->error && !repeats)
            fail(snapshot->fullTitle() + ": " + snapshot->error->message());
        previous = snapshot;
    }
}

void Loader::fail(const QString &text)
{
    complain(text);
    m_failed = true;
}

} // namespace sandscope::cli
