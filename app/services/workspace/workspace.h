#pragma once

#include "app/connections/connection.h"
#include "app/files/savedreply.h"
#include "app/services/workspace/feed.h"

namespace sandscope {

/// Every source and its current snapshots. The window and the command line both stand on this.
class Workspace final : public QObject
{
    Q_OBJECT

public:
    struct Options
    {
        std::chrono::milliseconds interval = std::chrono::seconds(15); ///< Zero to poll only once.
        bool revealSecrets = false;
        std::chrono::seconds leakAfter = UsualLeakAfter;
    };

    Workspace(Clock &clock, Options options);
    ~Workspace() override;
    Q_DISABLE_COPY_MOVE(Workspace)

    Clock &clock() const { return m_clock; }
    Fleet fleet() const;
    /// Whether something has come that the fleet does not show yet.
    bool isAssessing() const;
    /// Calls `done` once the fleet shows all that has come.
    void whenAssessed(QObject *context, const std::function<void()> &done);

    /// A connection that stays keeps its rows. Saved replies are not affected.
    void setConnections(const QList<Connection> &connections);
    /// Returns the id of the new source.
    QString addSavedReply(const SavedReply &reply);
    void closeSavedReply(const QString &sourceId);

    void refresh();
    /// After sleep or a change of network.
    void wake();
    void setInterval(std::chrono::milliseconds interval);
    /// While nobody is looking, polls are slow.
    void setUnattended(bool unattended);
    std::chrono::seconds leakAfter() const { return m_options.leakAfter; }
    void setLeakAfter(std::chrono::seconds span);

    /// Asks for what only the get returns, where there is any. Only the latest request is kept.
    void fetchDetails(const Subject &subject, QObject *context, const Callback<void> &done);
    /// The same in a given lane: many gets must not go before the polls.
    void fetchDetailsIn(Request::Lane lane, const Subject &subject, QObject *context,
                        const Callback<void> &done);
    /// Asks every service for a sandbox that no list has. The key of its entry is the result.
    void open(const QString &id, QObject *context, const Callback<QString> &done);
    void addProbe(const Subject &subject, const ProbePtr &probe);
    /// Shows the subject's diagnosis on its row, unless the sandbox has changed since.
    void addDiagnosis(const Subject &subject);

    /// Null for a saved reply, and while the connection has no key.
    Service *service(const Source &source) const;
    /// One of the service's capabilities, such as `&Service::logReader`, or null.
    template<typename T>
    T *capability(const Source &source, T *(Service::*getter)()) const
    {
        Service *own = service(source);
        return own ? (own->*getter)() : nullptr;
    }
    ExplanationPtr savedExplanation(const Source &source) const;
    /// Knows the source's keys and ids, and the sandbox's secrets.
    Redactor redactor(const Subject &subject) const;
    QString caFile(const Source &source) const;

signals:
    void changed();
    void polled(const sandscope::Poll &poll);

private:
    struct OpenSource;

    OpenSource *openSource(const QString &sourceId) const;
    Feed *feedOf(const Subject &subject) const;
    Feed &addFeed(OpenSource &owner, Snapshot::Section section);
    void reconnect(OpenSource &owner, const Connection &connection);
    void tryToOpen(const QString &id, QStringList sourceIds, const Error &error, QObject *context,
                   const Callback<QString> &done);
    Feed &showOpened(OpenSource &owner, const Listing &listing);
    void dropOpenedOnceListed();

    void forEachFeed(const std::function<void(Feed &)> &function);
    std::chrono::milliseconds interval() const;
    void watchForSleep();

    Clock &m_clock;
    Options m_options;
    std::vector<std::unique_ptr<OpenSource>> m_sources;
    int m_filesOpened = 0;
    bool m_unattended = false;
};

} // namespace sandscope
