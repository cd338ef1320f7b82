#include "app/gui/evidencecontroller.h"

#include "models/report/describeevidence.h"
#include "views/details/jobspage.h"
#include "views/details/logspage.h"
#include "views/details/sheetpage.h"

using namespace std::chrono_literals;

namespace sandscope::gui {
namespace {

QString countsOf(const Subject &subject)
{
    const Readiness status = subject.sandbox().readiness.value_or(Readiness());
    QString text;
    for (const PhaseCount &entry : status.jobs.counts + status.tests.counts)
        text += entry.phase + QString::number(entry.count);
    return text;
}

} // namespace

EvidenceController::EvidenceController(Workspace &workspace, MainWindow &window)
    : m_workspace(workspace)
    , m_window(window)
    , m_details(window.details())
{
    connect(&m_details, &DetailsPane::tabChanged, this, &EvidenceController::update);
    connect(&window, &MainWindow::panelsChanged, this, &EvidenceController::update);
    connect(&m_details, &DetailsPane::logTargetChanged, this, &EvidenceController::restartLog);
    connect(&m_details, &DetailsPane::jobStreamChanged, this, &EvidenceController::followJob);
    connect(&m_details, &DetailsPane::olderTestsRequested, this, &EvidenceController::loadTests);
    connect(&m_details, &DetailsPane::logFollowingChanged, this, [this] {
        if (m_details.logs().isFollowing())
            fetchLog();
    });
    connect(window.commands().refresh, &QAction::triggered, this, [this] {
        m_askedDevboxes.clear();
        load();
    });
}

Inspector *EvidenceController::inspector() const
{
    return m_subject ? m_workspace.inspector(m_subject.source()) : nullptr;
}

void EvidenceController::update()
{
    const bool visible = !m_details.parentWidget()->isHidden();
    if (m_window.fleetPage().tab() == FleetPage::Tunnels)
        loadDevboxes(allSubjects(m_workspace.fleet()));
    else if (m_subject && visible)
        loadDevboxes({m_subject});

    const DetailsPane::Tab tab = m_details.tab();
    const QString wanted = inspector() && visible
                               ? m_subject.key() + u'\n' + m_subject.partKey + QString::number(tab)
                               : QString();
    const QString counts = m_subject ? countsOf(m_subject) : QString();
    const bool countsChanged = std::exchange(m_counts, counts) != counts;
    if (std::exchange(m_loaded, wanted) == wanted) {
        if (countsChanged && (tab == DetailsPane::Jobs || tab == DetailsPane::Tests))
            load();
        return;
    }
    m_request.cancel();
    m_jobLog.cancel();
    if (tab == DetailsPane::Logs) {
        restartLog();
        return;
    }
    if (tab == DetailsPane::Jobs)
        m_details.jobs().beginLoading();
    else if (tab == DetailsPane::Tests || tab == DetailsPane::Routing)
        (tab == DetailsPane::Tests ? m_details.tests() : m_details.routing()).beginLoading();
    load();
}

void EvidenceController::load()
{
    if (m_loaded.isEmpty())
        return;
    switch (m_details.tab()) {
    case DetailsPane::Logs:
        fetchLog();
        break;
    case DetailsPane::Jobs:
        loadJobs();
        break;
    case DetailsPane::Tests:
        m_testCursor.clear();
        loadTests();
        break;
    case DetailsPane::Routing:
        loadMesh();
        break;
    default:
        break;
    }
}

void EvidenceController::restartLog()
{
    m_follower = {};
    m_details.logs().beginLoading();
    load();
}

void EvidenceController::fetchLog()
{
    if (!inspector())
        return;
    QObject *context = m_request.restart();
    const auto show = [this, context](const Result<QList<LogLine>> &lines) {
        LogsPage &page = m_details.logs();
        if (!lines) {
            page.view().setPlaceholder(tr("Refresh to try again."));
            page.view().showError(lines.error().message());
            return;
        }
        page.append(m_follower.takeNew(*lines));
        m_workspace.clock().after(m_window.isInSight() ? 2s : 30s, context, [this] {
            if (m_details.logs().isFollowing())
                fetchLog();
        });
    };
    inspector()->logs(m_subject.sandbox().id, m_details.logs().target(), m_follower.since(),
                      m_workspace.redactor(m_subject), context, show);
}

void EvidenceController::loadJobs()
{
    inspector()->jobs(m_subject.sandbox().id, m_workspace.redactor(m_subject), m_request.restart(),
                      [this](const Result<QList<Job>> &jobs) {
                          if (!jobs || jobs->isEmpty())
                              m_jobLog.cancel();
                          m_details.jobs().setJobs(
                              jobs, m_subject.snapshot->serviceTime(m_workspace.clock().now()));
                      });
}

void EvidenceController::followJob()
{
    JobsPage &page = m_details.jobs();
    LogView &view = page.view();
    const std::optional<Job> job = page.job();
    if (!job || !inspector())
        return;
    view.reset(tr("Waiting for output…"));
    const auto append = [&view](const QStringList &texts) {
        QList<LogLine> lines;
        for (const QString &text : texts)
            lines.append({.text = text});
        view.append(lines);
    };
    const auto finish = [&view](const Result<void> &end) {
        view.setPlaceholder(end ? tr("The job wrote nothing to this stream.") : QString());
        view.showError(end ? QString() : end.error().message());
    };
    inspector()->followJob(*job, page.stream(), m_workspace.redactor(m_subject), m_jobLog.restart(),
                           {append, [&view] { view.reset(tr("The job started again.")); }, finish});
}

void EvidenceController::loadTests()
{
    if (!inspector())
        return;
    const auto show = [this](const Result<TestPage> &page) {
        if (!page) {
            m_details.tests().showError(page.error().message());
            return;
        }
        if (m_testCursor.isEmpty())
            m_tests.clear();
        const bool repeats = !m_testCursor.isEmpty() && m_testCursor == page->nextCursor;
        if (!repeats)
            m_tests += page->executions;
        m_testCursor = repeats ? QString() : page->nextCursor;
        const QDateTime now = m_subject.snapshot->serviceTime(m_workspace.clock().now());
        m_details.tests().setSheet(m_loaded, describeTests(m_tests, now),
                                   tr("Signadot lists no test runs"), !m_testCursor.isEmpty());
    };
    inspector()->tests(m_subject.sandbox().id, m_testCursor, m_workspace.redactor(m_subject),
                       m_request.restart(), show);
}

void EvidenceController::loadMesh()
{
    inspector()->mesh(m_subject.sandbox().cluster, m_request.restart(),
                      [this](const Result<QList<MeshWorkload>> &workloads) {
                          SheetPage &page = m_details.routing();
                          if (workloads) {
                              page.setSheet(m_loaded, describeMesh(m_subject.sandbox(), *workloads),
                                            tr("The sandbox names no workload"));
                          } else {
                              page.showError(workloads.error().message());
                          }
                      });
}

// One request names all the devboxes of a source. It is repeated only for an id that is new.
void EvidenceController::loadDevboxes(const QList<Subject> &subjects)
{
    QHash<const Source *, QStringList> unknown;
    for (const Subject &subject : subjects) {
        const QString id = subject.sandbox().devbox();
        if (!id.isEmpty() && subject.isCurrent() && !m_askedDevboxes.contains(id)) {
            m_askedDevboxes.insert(id);
            if (!m_devboxes.value(id))
                unknown[&subject.source()].append(id);
        }
    }
    for (auto ids = unknown.cbegin(); ids != unknown.cend(); ++ids) {
        Inspector *source = m_workspace.inspector(*ids.key());
        if (!source)
            continue;
        source->devboxes(this, [this, asked = *ids,
                                sourceId = ids.key()->id](const Result<QList<Devbox>> &devboxes) {
            m_devboxProblems.insert(sourceId, devboxes ? QString() : devboxes.error().cause);
            for (const QString &id : devboxes ? asked : QStringList())
                m_devboxes.insert(id, std::nullopt);
            for (const Devbox &devbox : devboxes.value_or(QList<Devbox>()))
                m_devboxes.insert(devbox.id, devbox);
            emit devboxesChanged();
        });
    }
}

} // namespace sandscope::gui
