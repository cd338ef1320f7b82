#include "app/cli/watchcommand.h"

#include "app/cli/console.h"
#include "app/cli/filtering.h"
#include "app/cli/terminal.h"
#include "models/core/times.h"
#include "models/core/tr.h"
#include "models/domain/changefilter.h"
#include "models/report/changereport.h"

namespace sandscope::cli {
namespace {

/// Polling has stopped, and nothing that this command could do would start it again.
bool isHopeless(const SnapshotPtr &snapshot)
{
    using Kind = Error::Kind;
    return snapshot->error
           && QList{Kind::Unauthorized, Kind::Forbidden, Kind::Local}.contains(
               snapshot->error->kind);
}

/// Prints the changes on standard output, and how the polling goes on standard error.
class Printer final : public QObject
{
public:
    Printer(const Invocation &invocation, Services &services)
        : m_invocation(invocation)
        , m_services(services)
    {
        connect(&services.history, &History::recorded, this, &Printer::printChanges);
        connect(&services.history, &History::problemChanged, this, [](const QString &text) {
            complain(text.isEmpty() ? Tr::tr("Changes are being stored again.") : text);
        });
    }

    /// From now on, tells when a list begins to fail and when it answers again.
    void followFailures()
    {
        for (const SnapshotPtr &snapshot : m_services.workspace.fleet())
            m_failures.insert(snapshot->id, snapshot->error.value_or(Error()).message());
        connect(&m_services.workspace, &Workspace::changed, this, &Printer::printFailures);
    }

    /// Prints the changes that have waited for the filter, and from now on each as it comes.
    void begin(const Filter &filter)
    {
        m_filter = filter;
        m_hasBegun = true;
        for (const auto &[snapshot, changes] : std::exchange(m_waiting, {}))
            printChanges(snapshot, changes);
    }

    bool canPrint() const { return m_canPrint; }

private:
    void printChanges(const SnapshotPtr &snapshot, const QList<Change> &changes)
    {
        if (!m_hasBegun) {
            m_waiting.append({snapshot, changes});
            return;
        }
        const Filter &filter = m_filter;
        const QDateTime now = m_services.workspace.clock().now();
        QSet<QString> matching;
        for (const EntryPtr &entry : filter.isEmpty() ? QList<EntryPtr>() : snapshot->entries) {
            if (filter.matches(*snapshot, *entry, now))
                matching.insert(entry->key);
        }
        // A filter such as is:problem has just let go of the sandbox that recovered.
        const QSet<QString> matched = std::exchange(m_matching[snapshot->id], matching);
        QString lines;
        for (const Change &change : changes) {
            const bool wanted = filter.isEmpty() || change.kind == Change::Kind::Gap
                                || matching.contains(change.entryKey)
                                || matched.contains(change.entryKey)
                                || (change.kind == Change::Kind::Gone
                                    && matchesByName(filter, *snapshot, change, now));
            if (wanted && change.kind != Change::Kind::Open)
                lines +=
                    m_invocation.output == u"json" ? changeJsonLine(change) : changeLine(change);
        }
        showProgress({});
        m_canPrint = m_canPrint && (lines.isEmpty() || print(lines));
        showProgress(Tr::tr("Watching. The last poll was at %1.").arg(clockTime(now)));
    }

    void printFailures()
    {
        for (const SnapshotPtr &snapshot : m_services.workspace.fleet()) {
            const QString failure = snapshot->error.value_or(Error()).message();
            if (std::exchange(m_failures[snapshot->id], failure) != failure)
                complain(snapshot->fullTitle() + ": "
                         + (failure.isEmpty() ? Tr::tr("It answers again.") : failure));
        }
    }

    const Invocation &m_invocation;
    Services &m_services;
    Filter m_filter;
    bool m_hasBegun = false;
    QList<std::pair<SnapshotPtr, QList<Change>>> m_waiting;
    QHash<QString, QSet<QString>> m_matching; ///< By list, the keys that its last poll matched.
    QHash<QString, QString> m_failures;       ///< By list, what was last said of it.
    bool m_canPrint = true;
};

} // namespace

ExitStatus runWatch(const Invocation &invocation, Loader &loader)
{
    Services &services = loader.services();
    Printer printer(invocation, services);
    onStopSignal(&printer, [&loader] { loader.waiter().giveUp(); });
    // Only a filter has to wait for the lists, whose owners and groups it may ask about.
    loader.load([&invocation](const Fleet & /*fleet*/) { return invocation.filter.isEmpty(); });
    printer.followFailures();
    printer.begin(loadFilter(invocation, loader));
    if (!invocation.demo && !History::isStoring())
        complain(Tr::tr("Recording is turned off, so these changes are not stored."));

    const bool failed = loader.waiter().waitUntil([&] {
        return !printer.canPrint() || isOutputClosed()
               || std::ranges::all_of(services.workspace.fleet(), isHopeless);
    });

    // What was polled is still to be written and printed.
    services.workspace.disconnect(&services.history);
    (void)Waiter(services.workspace.clock(), {})
        .await<void>(std::bind_front(&History::flush, &services.history));
    showProgress({});
    return (failed && !isOutputClosed()) || !printer.canPrint() ? Failed : Done;
}

} // namespace sandscope::cli
