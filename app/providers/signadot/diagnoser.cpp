#include "app/providers/signadot/diagnoser.h"

#include "app/providers/signadot/causes.h"
#include "app/providers/signadot/inspector.h"
#include "app/providers/signadot/joblog.h"
#include "app/providers/signadot/keptreply.h"
#include "models/core/secretshapes.h"
#include "models/core/tr.h"
#include "models/diagnosis/findingcause.h"

#include <algorithm>
#include <list>
#include <map>

namespace sandscope::signadot {

/// What all the diagnoses of one account use. Each keeps it alive.
struct SharedReadings
{
    explicit SharedReadings(ApiClient &own)
        : client(own.shared_from_this())
    {}

    std::shared_ptr<ApiClient> client;
    SignadotInspector inspector{*client};
    KeptReply<QList<Cluster>> clusters;
    KeptReply<QList<Devbox>> devboxes;
    std::map<QString, KeptReply<QList<MeshWorkload>>> meshes; ///< By cluster.
};

namespace {

using Depth = Diagnosis::Depth;
using Source = Evidence::Source;

constexpr qsizetype MostLogs = 20;
constexpr qsizetype JobLines = 500;

bool hasFinding(const Entry &entry, Detail proof)
{
    return std::ranges::count(entry.findings, proof, &Finding::proof) > 0;
}

/// Reads the evidence for one sandbox, and deletes itself once it has the diagnosis.
class Gathering final : public QObject
{
public:
    Gathering(std::shared_ptr<SharedReadings> shared, DiagnosisRequest request,
              std::function<void(Diagnosis)> done, QObject *context)
        : QObject(context)
        , m_shared(std::move(shared))
        , m_request(std::move(request))
        , m_done(std::move(done))
    {}

    void start()
    {
        m_readings.depth = m_request.depth;
        plan();
        clock().after(m_request.patience, m_reads, [this] { finish(); });
        advance();
    }

private:
    struct Step
    {
        Source source = Source::Status;
        QString about;               ///< The part or the job, if it is about one.
        std::function<void()> start; ///< Empty once started.
    };

    Clock &clock() const { return m_shared->client->clock(); }
    SignadotInspector &inspector() const { return m_shared->inspector; }
    const Sandbox &sandbox() const { return *m_request.entry->sandbox; }

    void plan()
    {
        const Entry &entry = *m_request.entry;
        const Obstacle obstacle = obstacleOf(sandbox());
        if (obstacle == Obstacle::Forks)
            planLogs(Part::Kind::Fork, {});
        if (obstacle == Obstacle::Resource)
            planLogs(Part::Kind::Resource, mainProblem(entry)->partKey);
        if (obstacle != Obstacle::None && obstacle != Obstacle::Resource)
            planCluster(obstacle == Obstacle::Routing);
        if (std::ranges::any_of(entry.findings, isAboutDevbox) && !sandbox().devbox.isEmpty()) {
            add<QList<Devbox>>(
                Source::Devbox, {},
                shared(m_shared->devboxes,
                       std::bind_front(&SignadotInspector::devboxes, &inspector())),
                [this](const QList<Devbox> &devboxes) { m_readings.devboxes = devboxes; });
        }
        if (hasFinding(entry, Detail::Tests)) {
            add<TestPage>(Source::Check, {},
                          std::bind_front(&SignadotInspector::tests, &inspector(), sandbox().id,
                                          QString(), m_request.redactor),
                          [this](const TestPage &page) { m_readings.tests = page.executions; });
        }
        if (hasFinding(entry, Detail::Jobs)) {
            add<QList<Job>>(Source::Job, {},
                            std::bind_front(&SignadotInspector::jobs, &inspector(), sandbox().id,
                                            m_request.redactor),
                            std::bind_front(&Gathering::planJobOutput, this));
        }
        if (m_request.depth == Depth::Full
            && (obstacle == Obstacle::Forks || obstacle == Obstacle::Cluster)) {
            add<Explanation>(Source::Context, {}, m_request.readContext,
                             std::bind_front(&Gathering::keepContext, this));
        }
    }

    /// Those of one kind of part or, where `onlyKey` is set, that of the one.
    void planLogs(Part::Kind kind, const QString &onlyKey)
    {
        int skipped = 0;
        for (const Part &part : sandbox().parts) {
            if (part.kind != kind || (!onlyKey.isEmpty() && part.key != onlyKey))
                continue;
            const qsizetype index = m_readings.logs.size();
            if (index == MostLogs) {
                ++skipped;
                continue;
            }
            m_readings.logs.append({part.key});
            const auto read = [this, index, target = LogTarget{kind, part.name}](
                                  QObject *context, const Callback<QList<LogLine>> &done) {
                inspector().logs(sandbox().id, target, {}, m_request.redactor, context,
                                 [this, index, done](Result<QList<LogLine>> lines) {
                                     if (!lines)
                                         m_readings.logs[index].refusal = lines.error().cause;
                                     done(std::move(lines));
                                 });
            };
            add<QList<LogLine>>(Source::Log, part.name, read, [this, index](QList<LogLine> lines) {
                m_readings.logs[index].lines = std::move(lines);
            });
        }
        if (skipped > 0) {
            m_readings.unread.append(
                {Source::Log,
                 Tr::tr("%n more log(s) (was|were) not asked for.", nullptr, skipped)});
        }
    }

    void planCluster(bool withMesh)
    {
        const QString name = sandbox().cluster;
        if (name.isEmpty())
            return;
        const auto keep = [this, name, withMesh](const QList<Cluster> &clusters) {
            const auto own = std::ranges::find(clusters, name, &Cluster::name);
            if (own != clusters.end())
                m_readings.cluster = *own;
            if (!withMesh || (m_readings.cluster && !m_readings.cluster->mesh.isEmpty()))
                return;
            add<QList<MeshWorkload>>(
                Source::Cluster, {},
                shared(m_shared->meshes[name],
                       std::bind_front(&SignadotInspector::mesh, &inspector(), name)),
                [this](const QList<MeshWorkload> &mesh) { m_readings.mesh = mesh; });
        };
        add<QList<Cluster>>(
            Source::Cluster, {},
            shared(m_shared->clusters, std::bind_front(&SignadotInspector::clusters, &inspector())),
            keep);
    }

    void planJobOutput(const QList<Job> &jobs)
    {
        const auto failed = std::ranges::find(jobs, QString("failed"), &Job::phase);
        if (failed == jobs.end())
            return;
        m_readings.job = {*failed};
        planJobStream("stderr", m_readings.job->err);
        planJobStream("stdout", m_readings.job->out);
    }

    void planJobStream(const QString &stream, QStringList &kept)
    {
        const auto read = [this, stream, &kept](QObject *context, const Callback<bool> &done) {
            JobLogSink sink{
                .lines =
                    [&kept](const QStringList &lines) {
                        kept += lines;
                        kept.remove(0, std::max<qsizetype>(kept.size() - JobLines, 0));
                    },
                .restart = [&kept] { kept.clear(); },
                .finished =
                    [done](const Result<void> &end) { done(end.map([] { return true; })); }};
            auto *log = new JobLog(m_shared->client, m_readings.job->job, stream,
                                   m_request.redactor, std::move(sink), context);
            log->setTail(JobLines);
            log->open();
        };
        add<bool>(Source::Job, m_readings.job->job.name, read, [](bool /*whole*/) {});
    }

    // The system message tells a model what to look for, in the very words that we look for.
    void keepContext(const Explanation &context)
    {
        for (const ContextMessage &message : context.messages) {
            if (message.role.compare(u"user", Qt::CaseInsensitive) == 0)
                m_readings.context += scrubOutput(message.content, m_request.redactor) + u'\n';
        }
    }

    template<typename T>
    KeptReply<T>::Fetch shared(KeptReply<T> &kept, KeptReply<T>::Fetch fetch)
    {
        return std::bind_front(&KeptReply<T>::get, &kept, std::ref(clock()), std::move(fetch));
    }

    /// Queues one request. Its failure makes the source unread.
    template<typename T>
    void add(Source source, const QString &about, std::function<void(QObject *, Callback<T>)> read,
             std::function<void(T)> keep)
    {
        const auto step = m_steps.insert(m_steps.end(), {source, about});
        step->start = [this, step, read = std::move(read), keep = std::move(keep)] {
            read(m_reads, [this, step, keep](Result<T> result) {
                if (result)
                    keep(std::move(*result));
                else
                    noteUnread(*step, m_request.redactor.scrub(result.error()).cause);
                m_steps.erase(step);
                --m_running;
                advance();
            });
        };
    }

    void noteUnread(const Step &step, const QString &why)
    {
        const UnreadEvidence unread{
            step.source, step.about.isEmpty() ? why : Tr::tr("%1: %2").arg(step.about, why)};
        if (!m_readings.unread.contains(unread))
            m_readings.unread.append(unread);
    }

    void advance()
    {
        for (Step &step : m_steps) {
            if (step.start && m_running < m_request.mostRequests) {
                ++m_running;
                std::exchange(step.start, {})();
            }
        }
        if (m_steps.empty())
            finish();
    }

    void finish()
    {
        for (const Step &step : m_steps)
            noteUnread(step, Tr::tr("No answer came in time."));
        computeInBackground<Diagnosis>(
            m_scope.restart(), std::bind_front(diagnose, *m_request.entry, std::move(m_readings)),
            [this](Diagnosis diagnosis) {
                deleteLater();
                std::exchange(m_done, {})(std::move(diagnosis));
            });
    }

    std::shared_ptr<SharedReadings> m_shared;
    DiagnosisRequest m_request;
    std::function<void(Diagnosis)> m_done;
    Readings m_readings;
    std::list<Step> m_steps;
    int m_running = 0;
    Scope m_scope;
    QObject *m_reads = m_scope.restart(); ///< The context of the requests, until finish().
};

} // namespace

SignadotDiagnoser::SignadotDiagnoser(ApiClient &client)
    : m_shared(std::make_shared<SharedReadings>(client))
{}

Depth SignadotDiagnoser::usefulDepth(const Entry &entry) const
{
    const Obstacle obstacle = obstacleOf(*entry.sandbox);
    if (obstacle == Obstacle::Forks || obstacle == Obstacle::Cluster)
        return Depth::Full;
    return entry.isProblem() ? Depth::Logs : Depth::Status;
}

void SignadotDiagnoser::diagnose(const DiagnosisRequest &request, QObject *context,
                                 std::function<void(Diagnosis)> done)
{
    (new Gathering(m_shared, request, std::move(done), context))->start();
}

} // namespace sandscope::signadot
