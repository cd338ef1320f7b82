#pragma once

#include "app/providers/apiclient.h"
#include "models/domain/evidence.h"
#include "models/domain/explanation.h"
#include "models/domain/snapshot.h"

// All of these follow the convention in models/core/async.h, and none is tied to the life of the
// object that it was called on.
namespace sandscope {

/// Receives the log of a job while it runs.
struct JobLogSink
{
    std::function<void(const QStringList &lines)> lines;
    std::function<void()> restart; ///< The output starts again from its beginning.
    Callback<void> finished;
};

/// What a service can tell about one sandbox beyond its status. `redactor` scrubs the answers.
class Inspector
{
public:
    Inspector() = default;
    virtual ~Inspector() = default;
    Q_DISABLE_COPY_MOVE(Inspector)

    /// In ExplainMode::Explain this runs a language model. Call it only when the user asks.
    virtual void explain(const QString &id, ExplainMode mode, const Redactor &redactor,
                         QObject *context, Callback<Explanation> done) = 0;
    /// `since` is the stamp of a line, or empty for the whole log.
    virtual void logs(const QString &id, const LogTarget &target, const QString &since,
                      const Redactor &redactor, QObject *context,
                      Callback<QList<LogLine>> done) = 0;
    virtual void jobs(const QString &id, const Redactor &redactor, QObject *context,
                      Callback<QList<Job>> done) = 0;
    /// `stream` is "stdout" or "stderr".
    virtual void followJob(const Job &job, const QString &stream, const Redactor &redactor,
                           QObject *context, JobLogSink sink) = 0;
    virtual void tests(const QString &id, const QString &cursor, const Redactor &redactor,
                       QObject *context, Callback<TestPage> done) = 0;
    virtual void devboxes(QObject *context, Callback<QList<Devbox>> done) = 0;
    virtual void mesh(const QString &cluster, QObject *context,
                      Callback<QList<MeshWorkload>> done) = 0;
};

/// One account of one provider.
class Service
{
public:
    explicit Service(std::shared_ptr<ApiClient> client)
        : m_client(std::move(client))
    {}
    virtual ~Service() = default;
    Q_DISABLE_COPY_MOVE(Service)

    ApiClient &client() const { return *m_client; }

    /// Its lists, each of which is polled and fails by itself.
    virtual QList<Snapshot::Section> sections() const { return {Snapshot::Section::Main}; }

    /// One request. Sandboxes of `known` that have not changed come back as they are.
    virtual void list(Snapshot::Section section, const QList<SandboxPtr> &known, Request::Lane lane,
                      QObject *context, Callback<Listing> done) = 0;

    /// A listing of the one sandbox. `listed` is what a list said about it, or null.
    virtual void get(const QString &id, const SandboxPtr &listed, Request::Lane lane,
                     QObject *context, Callback<Listing> done) = 0;

    /// Whether to ask get() about what a user typed. One vendor's id, which may be a credential,
    /// must not be sent to another.
    virtual bool couldBeId(const QString &text) const = 0;

    /// Whether get() can return what a list leaves out.
    virtual bool getAddsToList() const { return false; }

    /// The organisations that the key belongs to. Empty for a provider that has none.
    virtual void organisations(QObject *context, Callback<QStringList> done)
    {
        post(context, [done = std::move(done)] { done(QStringList()); });
    }

    /// Null where the provider has nothing more to tell.
    virtual Inspector *inspector() { return nullptr; }

private:
    std::shared_ptr<ApiClient> m_client;
};

} // namespace sandscope
