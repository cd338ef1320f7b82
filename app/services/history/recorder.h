#pragma once

#include "app/services/history/database.h"
#include "models/domain/changes.h"
#include "models/domain/poll.h"

#include <QLockFile>

namespace sandscope {

/// Writes what differs between a poll and the last state in the database. Since every running copy
/// compares with that one state, under the write lock, each change is written once.
class Recorder
{
public:
    Recorder(Database &database, qint64 mostBytes);

    /// Returns the list's changes since the last call, whichever copy wrote them.
    Result<QList<Change>> record(const Poll &poll);
    /// Deletes the lists for which `condition` holds, with all that was recorded of them.
    Result<void> erase(const QString &condition, const QVariantList &values = {});
    /// The next poll of the list follows a gap.
    void interrupt(const QString &listKey) { m_progress.remove(listKey); }

private:
    struct List;

    /// Where this copy stands with one list.
    struct Progress
    {
        qint64 list = 0;
        qint64 revision = -1;
        qint64 lastChange = 0;
        QList<EntryPtr> entries; ///< Those that the database agrees with at that revision.
    };

    QList<Change> record(const Poll &poll, Progress &progress);
    void recordEntries(const List &list, const Poll &poll, Progress &progress);
    QList<Change> takeNewChanges(const List &list, const Poll &poll, Progress &progress);
    List findOrAddList(const Snapshot &snapshot);
    void recordGap(const List &list, const QDateTime &end);
    bool recordEntry(const List &list, const Snapshot &snapshot, const Entry &entry);
    bool recordGone(const List &list, const Snapshot &snapshot);
    void eraseLists(const QString &condition, const QVariantList &values);
    void prune(const QDateTime &now);
    QString presencePath(const QString &recorder) const;
    bool isRunning(const QString &recorder) const;

    Database &m_database;
    qint64 m_mostBytes;
    QString m_id;
    QLockFile m_presence; ///< Held while this copy runs. It tells others that there is no gap.
    QHash<QString, Progress> m_progress;
};

} // namespace sandscope
