#pragma once

#include "app/services/history/history.h"
#include "app/services/history/recorder.h"

namespace sandscope {

/// The history's file, and the memory that holds the changes which are not for the file or which it
/// cannot take just now. All of it belongs to the history's thread.
class Archive
{
public:
    /// `complain` gets each problem once, and an empty text when recording works again.
    Archive(const History::Options &options, std::function<void(const QString &)> complain);

    /// Returns the list's changes since its last poll.
    QList<Change> record(const Poll &poll, bool toFile);
    /// Drops from memory what is about any other list.
    void keepOnly(const QStringList &listKeys);
    /// Deletes all that is known of one connection, or of all when the id is empty.
    Result<void> erase(const QString &connectionId);

    Result<ChangeList> changes(const History::Query &query, const QDateTime &now);
    Result<History::Leads> leads(const QList<Subject> &subjects);

private:
    Result<QList<Change>> recordInFile(const Poll &poll);
    bool setAside(const Error &error);
    void report(const QString &problem);

    Database m_file;
    Database m_memory;
    Recorder m_fileRecorder;
    Recorder m_memoryRecorder;
    bool m_mayWrite;
    std::function<void(const QString &)> m_complain;
    QString m_problem;
    QHash<QString, Poll> m_lastInFile; ///< By list, unless its last poll went to memory.
};

} // namespace sandscope
