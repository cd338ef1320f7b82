#pragma once

#include "models/domain/snapshot.h"

#include <deque>

namespace sandscope {

/// One difference between two polls.
struct Change
{
    enum class Kind { Appeared, Gone, Health, Reason, TunnelUp, TunnelDown };

    Kind kind = Kind::Health;
    QDateTime time; ///< When we saw it, by our clock.
    QString entryKey;
    QString sandboxName;
    QString text;
    std::optional<Health> before; ///< Absent when it appeared.
    std::optional<Health> after;  ///< Absent when it went.
};

QList<Change> changesBetween(const QList<EntryPtr> &before, const QList<EntryPtr> &after,
                             const QDateTime &time);

/// The parts whose tunnel was connected in `before` and is down in `after`.
QStringList droppedTunnels(const Sandbox &before, const Sandbox &after);

/// A stretch of one sandbox's timeline.
struct Stretch
{
    QDateTime from;
    QDateTime to;
    std::optional<Health> health; ///< Absent where we were not looking, or it did not exist.
};

/// What changed while the program ran. It is bounded and never stored.
class History
{
public:
    static constexpr size_t MostChanges = 5000;
    static constexpr qsizetype MostPeriods = 500;

    /// Records a successful poll. It is `unbroken` if no poll was missed since the last one.
    void record(const QString &snapshotId, const QDateTime &time, bool unbroken,
                const QList<Change> &changes);
    void forget(const QString &snapshotId);

    /// The oldest first.
    const std::deque<Change> &changes() const { return m_changes; }
    QList<Change> changesOf(const QString &entryKey) const;
    /// How many were ever recorded, including those since dropped.
    qint64 recorded() const { return m_recorded; }

    /// From the first poll that we still know everything about, until `now`.
    QList<Stretch> timeline(const Subject &subject, const QDateTime &now) const;

private:
    struct Period
    {
        QDateTime from;
        QDateTime to;
    };

    std::deque<Change> m_changes;
    qint64 m_recorded = 0;
    QDateTime m_completeSince;
    QHash<QString, QList<Period>> m_watched;
};

} // namespace sandscope
