#pragma once

#include "app/net/request.h"
#include "app/services/workspace/snapshotbuilder.h"
#include "models/core/async.h"
#include "models/core/clock.h"
#include "models/domain/poll.h"

namespace sandscope {

/// Keeps the snapshot of one list current. Its polls never overlap, back off when they fail, and
/// stop when the key is rejected.
class Feed final : public QObject
{
    Q_OBJECT

public:
    using Fetch = std::function<void(const QList<SandboxPtr> &known, Request::Lane lane,
                                     QObject *context, Callback<Listing> done)>;

    Feed(SourcePtr source, Snapshot::Section section, Clock &clock);

    const SnapshotPtr &snapshot() const { return m_snapshot; }
    /// Whether a newer snapshot is being worked out.
    bool isAssessing() const { return m_assessing; }
    void setSource(const SourcePtr &source);

    /// Abandons a poll in flight and polls with `fetch` from now on, beginning at once.
    void start(Fetch fetch);
    /// Stops polling. With a problem, the rows are marked as they would be by a failed poll.
    void stop(const std::optional<Error> &problem);
    /// Shows a listing that came some other way.
    void show(Listing listing);

    /// Zero for no polls but those asked for.
    void setInterval(std::chrono::milliseconds interval);
    /// The user asks. It tries a rejected key again, and joins a poll that is under way.
    void refresh();
    /// After sleep or a change of network, when a poll in flight is as good as lost.
    void wake();

    void addFetched(const SandboxPtr &sandbox);
    void addProbe(const QString &sandboxId, const QString &partKey, const ProbePtr &probe);
    /// `entry` holds a diagnosis, which its row keeps until the sandbox changes.
    void addDiagnosis(const EntryPtr &entry);

signals:
    void changed();
    /// Follows changed(), for each listing and each probe.
    void polled(const sandscope::Poll &poll);

private:
    void poll(Request::Lane lane);
    void fail(const Error &error);
    void scheduleNext();
    void reassess();
    void adopt(Assessed assessed);
    /// Drops what was fetched and probed about sandboxes that have gone.
    void forgetUnlisted();
    void forgetOutdatedDiagnoses();
    void publish(Snapshot snapshot);
    bool isOverdue() const;
    bool isKeyRejected() const;

    Clock &m_clock;
    Fetch m_fetch;
    SnapshotPtr m_snapshot;
    SnapshotInput m_input;
    std::optional<Error> m_error;
    std::chrono::milliseconds m_interval{};
    std::chrono::milliseconds m_longestWait{}; ///< The longest interval since the last listing.
    QDateTime m_lastPoll;
    QDateTime m_asked;    ///< When the request for the latest listing was made.
    QDateTime m_lapseSet; ///< When the latest timer for the lapse of probes was set.
    int m_failures = 0;
    bool m_polling = false;
    bool m_assessing = false;
    bool m_diagnosesWaiting = false; ///< Some came after the assessment under way began.
    /// Whether no poll was missed before the latest listing. Absent once polled() has told of it.
    std::optional<bool> m_unbroken;
    Scope m_request;
    Scope m_timer;
    Scope m_assessment;
};

} // namespace sandscope
