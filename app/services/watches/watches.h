#pragma once

#include "app/services/watches/alert.h"
#include "app/services/watches/watchstore.h"
#include "models/core/clock.h"
#include "models/domain/filter.h"

#include <QSet>

namespace sandscope {

/// The sandboxes and filters that the user watches. It raises an alert when one of their sandboxes
/// becomes ready, breaks, is about to expire or goes. The first poll of a list raises none.
class Watches final : public QObject
{
    Q_OBJECT

public:
    explicit Watches(const Clock &clock);

    /// Replaces the watches with those of earlier runs and stores them from now on, or else with
    /// none, as for the demo.
    void setLasting(bool lasting);
    /// Why they are not being stored. Empty when they are, or are not meant to be.
    const QString &problem() const { return m_problem; }

    void update(const Fleet &fleet);
    /// What the filters need to know beyond the lists, such as who the user is.
    void setContext(const FleetContext &context);

    static bool canWatch(const Subject &subject);
    void setWatched(const QList<Subject> &subjects, bool watched);
    /// Whether it is watched by itself rather than through a filter.
    bool isPicked(const QString &entryKey) const { return m_picked.contains(entryKey); }

    /// Fails for a filter that cannot be read in full, or that may hold a credential.
    Result<void> addFilter(const QString &text);
    void removeFilter(const QString &text);
    QStringList filters() const { return m_filters.keys(); }
    /// Whether a watched filter asks for this state, such as "mine".
    bool asksFor(QStringView state) const;
    void clear();

    /// Of every listed sandbox that is watched in either way.
    const QSet<QString> &keys() const { return m_keys; }
    /// Whether there is anything that could raise an alert.
    bool isWatching() const;
    const HealthCounts &counts() const { return m_counts; }
    /// False while a list that matters is loading or stale.
    bool isCurrent() const;

signals:
    void changed();
    /// All that one update brought.
    void alerted(const QList<sandscope::Alert> &alerts);

private:
    struct Pick
    {
        QString list;
        bool lasting = false;
    };

    bool covers(const Snapshot &snapshot, const Entry &entry) const;
    bool concerns(const Snapshot &snapshot) const;
    QList<Alert> compare(const Snapshot &before, const Snapshot &after) const;
    void dropGonePicks(const Snapshot &snapshot);
    void commit();

    const Clock &m_clock;
    Fleet m_fleet;
    FleetContext m_context;
    QHash<QString, Pick> m_picked; ///< By the key of the entry.
    QMap<QString, Filter> m_filters;
    std::optional<StoredWatches> m_stored; ///< Absent while nothing is stored.
    QString m_problem;
    QSet<QString> m_keys;
    HealthCounts m_counts;
};

} // namespace sandscope
