#pragma once

#include "models/core/clock.h"
#include "models/domain/poll.h"
#include "models/domain/timeline.h"
#include "models/domain/timerange.h"

#include <QThread>

namespace sandscope {

class Archive;

/// What changed, now and in earlier runs. The file is read and written on a thread of its own, in
/// the order of the calls here, and is not opened before the first of them.
class History final : public QObject
{
    Q_OBJECT

public:
    static constexpr int MostDays = 30;

    struct Options
    {
        QString path = defaultPath();
        bool records = false; ///< Otherwise the file is only ever read.
        /// With room for the journal, 64 MiB.
        qint64 mostBytes = 62 << 20;
    };

    struct Query
    {
        TimeRange range;
        std::optional<QStringList> sources; ///< Their history keys. Absent for all.
        QString connection;                 ///< Its name.
        QString entryKey;
        QString name;
        std::optional<qsizetype> most; ///< The latest so many.
    };

    /// By the key of the entry, its changes shortly before it broke.
    using Leads = QHash<QString, QList<Change>>;

    History(const Clock &clock, Options options);
    /// Waits until what was handed to it is written.
    ~History() override;
    Q_DISABLE_COPY_MOVE(History)

    static QString defaultPath();
    /// The user's choice, for all copies. When it is off, changes last for the run.
    static bool isStoring();
    static void setStoring(bool storing);
    /// When the user last had the window in sight. Absent before the first time.
    static QDateTime lastLooked();
    static void setLastLooked(const QDateTime &time);

    /// The demo's changes, and those of a sandbox that no list has, stay in memory.
    void record(const Poll &poll);
    /// Changes that are only in memory go with their source.
    void keepOnly(const Fleet &fleet);
    /// Deletes all that is known of one connection, or of all when the id is empty.
    void erase(const QString &connectionId, QObject *context, const Callback<void> &done);

    /// Calls back once every earlier poll is written, and recorded() has told of it.
    void flush(QObject *context, const Callback<void> &done);

    void changes(const Query &query, QObject *context, const Callback<ChangeList> &done);
    void leads(const QList<Subject> &subjects, QObject *context, const Callback<Leads> &done);

signals:
    /// Follows each record(), with what changed in the list since the one before.
    void recorded(const sandscope::SnapshotPtr &snapshot, const QList<sandscope::Change> &changes);
    /// The text is empty when the problem is over.
    void problemChanged(const QString &text);

private:
    void enqueue(const std::function<void(Archive &)> &work);
    template<typename T>
    void ask(const std::function<Result<T>(Archive &)> &work, QObject *context,
             const Callback<T> &done);

    const Clock &m_clock;
    Options m_options;
    QStringList m_lists;
    QThread m_thread;
    QObject m_worker;                   ///< Lives on the thread.
    std::unique_ptr<Archive> m_archive; ///< Only the thread touches it.
};

} // namespace sandscope
