#include "app/gui/checkcontroller.h"

#include "models/core/text.h"
#include "views/dialogs/prompts.h"

#include <algorithm>

namespace sandscope::gui {
namespace {

constexpr QStringView ProgressNotice = u"check progress";
constexpr QStringView ReportNotice = u"check report";

bool canBeProbed(const Subject &subject)
{
    return subject.listed && subject.sandbox().details.testFlag(Detail::Probe);
}

QStringList hostsFromFiles(const QList<Subject> &subjects)
{
    QStringList hosts;
    for (const Subject &subject : subjects) {
        if (subject.source().kind != Source::Kind::File)
            continue;
        for (const Part *server : serversOf(subject))
            hosts << QUrl(server->server().url).host(QUrl::FullyEncoded);
    }
    hosts.removeAll(QString());
    hosts.removeDuplicates();
    return hosts;
}

Mark markOf(const CheckReport &report)
{
    if (!report.problems.isEmpty() || !report.networkFault.isEmpty())
        return Mark::Degraded;
    return report.passed() && report.checked > 0 ? Mark::Ok : Mark::Info;
}

} // namespace

CheckController::CheckController(Workspace &workspace, Prober &prober, MainWindow &window)
    : m_workspace(workspace)
    , m_prober(prober)
    , m_window(window)
{
    if (window.leakAfter() != workspace.leakAfter())
        workspace.setLeakAfter(window.leakAfter());
    const Actions &actions = window.commands();
    connect(actions.probe, &QAction::triggered, this, &CheckController::probeSelection);
    connect(actions.check, &QAction::triggered, this, &CheckController::checkSelectionOrView);
    connect(actions.cancelCheck, &QAction::triggered, this, [this] {
        if (m_run)
            m_run->cancel();
    });
    connect(actions.leakThreshold, &QAction::triggered, this, [this] {
        askForLeakThreshold(&m_window, m_window.leakAfter(), [this](std::chrono::minutes span) {
            m_window.setLeakAfter(span);
            m_workspace.setLeakAfter(span);
        });
    });
}

void CheckController::updateActions() const
{
    const Actions &actions = m_window.commands();
    const bool anyServers = std::ranges::any_of(m_workspace.fleet(), [](const SnapshotPtr &list) {
        return list->fieldsInUse.partKinds.contains(Part::Kind::Server);
    });
    for (QAction *action :
         {actions.probe, actions.check, actions.cancelCheck, actions.leakThreshold})
        action->setVisible(anyServers);
    actions.probe->setEnabled(
        std::ranges::any_of(m_window.fleetPage().selection().subjects, canBeProbed));
    actions.cancelCheck->setEnabled(m_run != nullptr);
}

void CheckController::probeSelection()
{
    const Selection selection = m_window.fleetPage().selection();
    afterConsent(selection.subjects, [this, selection] {
        if (!selection.focus) {
            check(selection.subjects);
            return;
        }
        m_window.openTab(DetailsPane::Tools);
        const ProbeRun *run = m_prober.start({selection.focus}, {.skipIdle = false}, this);
        connect(run, &ProbeRun::finished, this, [this, run] {
            if (!run->report().skipped.isEmpty())
                m_window.say(run->report().skippedLines().first());
        });
    });
}

// One row is nearly always selected, and Probe is there for that.
void CheckController::checkSelectionOrView()
{
    const FleetPage &page = m_window.fleetPage();
    const bool isOfMany = !page.selection().focus && !page.selection().subjects.isEmpty();
    const QList<Subject> subjects = isOfMany ? page.selection().subjects : page.shownSubjects();
    afterConsent(subjects, [this, subjects] { check(subjects); });
}

void CheckController::afterConsent(const QList<Subject> &subjects,
                                   const std::function<void()> &start)
{
    if (const QStringList hosts = hostsFromFiles(subjects); hosts.isEmpty()) {
        start();
    } else {
        confirm(&m_window,
                tr("These addresses come from a file. Connect to %1?").arg(hosts.join(u", ")),
                tr("Probe"), start);
    }
}

void CheckController::check(const QList<Subject> &subjects)
{
    m_window.notices().remove(ReportNotice.toString());
    m_run = m_prober.start(subjects, {}, m_check.restart());
    connect(m_run, &ProbeRun::progressed, this, &CheckController::showProgress);
    connect(m_run, &ProbeRun::finished, this, [this] {
        showReport(std::exchange(m_run, nullptr)->report());
        updateActions();
    });
    showProgress();
    updateActions();
}

void CheckController::showProgress()
{
    m_window.notices().post(
        ProgressNotice.toString(), Mark::Starting, m_run->progressText(),
        {{tr("Cancel"), [this] { m_window.commands().cancelCheck->trigger(); }}});
}

void CheckController::showReport(const CheckReport &report)
{
    constexpr qsizetype MostReasons = 3;
    const QStringList lines = QStringList{report.networkFault, report.summary()}
                              + report.skippedLines().mid(0, MostReasons);
    m_window.notices().remove(ProgressNotice.toString());
    m_window.notices().post(ReportNotice.toString(), markOf(report), joined(lines, "\n"));
}

} // namespace sandscope::gui
