#include "views/details/detailspane.h"

#include "views/changes/changeviews.h"
#include "views/common/jsonhighlighter.h"
#include "views/details/jobspage.h"
#include "views/details/logspage.h"
#include "views/details/sheetpage.h"
#include "views/details/toolspage.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace sandscope {
namespace {

constexpr std::array<std::pair<Detail, DetailsPane::Tab>, 6> EvidenceTabs{
    {{Detail::Logs, DetailsPane::Logs},
     {Detail::Jobs, DetailsPane::Jobs},
     {Detail::Tests, DetailsPane::Tests},
     {Detail::Routing, DetailsPane::Routing},
     {Detail::Probe, DetailsPane::Tools},
     {Detail::Changes, DetailsPane::Changes}}};

QString identityOf(const Selection &selection)
{
    if (selection.focus)
        return selection.focus.key() + u'\n' + selection.focus.partKey;
    return selection.source ? selection.source->id : selection.groupTitle;
}

} // namespace

DetailsPane::DetailsPane(const Actions &actions)
    : m_actions(actions)
    , m_tabs(new QTabBar)
    , m_pages(new QStackedWidget)
{
    m_tabs->setAccessibleName(tr("Details tabs"));
    m_tabs->setDocumentMode(true);
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    for (const QString &title : {tr("Overview"), tr("Logs"), tr("Jobs"), tr("Tests"), tr("Routing"),
                                 tr("Probe"), tr("Changes"), tr("Raw")})
        m_tabs->addTab(title);
    m_overview->setPlaceholder(tr("Nothing is selected"),
                               tr("Pick a row, or press F8 for the next unhealthy sandbox."));
    m_pages->addWidget(m_overview);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(2, 2, 6, 2);
    layout->setSpacing(0);
    layout->addWidget(m_header);
    layout->addWidget(m_tabs);
    layout->addWidget(m_pages, 1);

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) { openTab(Tab(tab)); });
    connect(m_overview, &SheetView::copyRequested, this, &DetailsPane::copyRequested);
    connect(m_overview, &SheetView::linkActivated, this, &DetailsPane::linkActivated);
    connect(m_overview, &SheetView::targetActivated, this, &DetailsPane::partActivated);
    connect(m_overview, &SheetView::evidenceRequested, this, &DetailsPane::evidenceRequested);
    connect(actions.nextDetailsTab, &QAction::triggered, this, [this] { stepTab(1); });
    connect(actions.previousDetailsTab, &QAction::triggered, this, [this] { stepTab(-1); });
    connect(actions.searchDetails, &QAction::triggered, this, &DetailsPane::focusSearch);
    connect(actions.revealSecrets, &QAction::toggled, this, [this](bool reveal) {
        m_overview->setRevealAll(reveal);
        m_rawOf.reset();
        if (m_raw && m_tab != Raw)
            m_raw->setText({});
        fill();
    });
    showSelection({}, {});
}

void DetailsPane::showSelection(const Selection &selection, const Context &context)
{
    if (identityOf(selection) != identityOf(m_selection)) {
        m_actions.revealSecrets->setChecked(false);
        if (m_tab != Overview)
            m_overview->setContent({});
    }
    m_selection = selection;
    m_context = context;
    m_actions.revealSecrets->setEnabled(bool(selection.focus));
    m_header->showSelection(selection, context.describe.now, context.watched, context.remark);
    updateTabs();
}

void DetailsPane::openTab(Tab tab)
{
    m_wantedTab = tab;
    updateTabs();
}

void DetailsPane::openEvidence(Detail evidence)
{
    for (const auto &[kind, tab] : EvidenceTabs) {
        if (kind == evidence)
            openTab(tab);
    }
}

QList<Detail> DetailsPane::availableEvidence() const
{
    Subject whole = m_selection.focus;
    whole.partKey.clear();
    QList<Detail> available;
    for (const auto &[kind, tab] : EvidenceTabs) {
        if (applies(tab, whole))
            available.append(kind);
    }
    return available;
}

bool DetailsPane::applies(Tab tab, const Subject &subject) const
{
    if (!subject)
        return tab == Overview;
    const Sandbox &sandbox = subject.sandbox();
    const bool live = m_context.canInspect && subject.listed;
    const Details ofWhole = live && subject.partKey.isEmpty() ? sandbox.details : Details();
    switch (tab) {
    case Logs:
        return live && !LogsPage::targetsOf(subject).isEmpty();
    case Jobs:
        return ofWhole.testFlag(Detail::Jobs);
    case Tests:
        return ofWhole.testFlag(Detail::Tests);
    case Routing:
        return ofWhole.testFlag(Detail::Routing);
    case Tools:
        return sandbox.details.testFlag(Detail::Probe);
    case Changes:
        return subject.source().kind != Source::Kind::File;
    default:
        return true;
    }
}

void DetailsPane::updateTabs()
{
    const Tab tab = applies(m_wantedTab, m_selection.focus) ? m_wantedTab : Overview;
    {
        const QSignalBlocker silence(m_tabs);
        // setTabVisible() drops a pending layout when it is told what it already knows.
        for (int each = 0; each < m_tabs->count(); ++each) {
            if (const bool shown = applies(Tab(each), m_selection.focus);
                m_tabs->isTabVisible(each) != shown)
                m_tabs->setTabVisible(each, shown);
        }
        m_tabs->setCurrentIndex(tab);
    }
    m_tabs->setHidden(!m_selection.focus);
    const bool changed = std::exchange(m_tab, tab) != tab;
    QWidget &page = fill();
    if (m_pages->indexOf(&page) < 0)
        m_pages->addWidget(&page);
    m_pages->setCurrentWidget(&page);
    if (changed)
        emit tabChanged();
}

QWidget &DetailsPane::fill()
{
    const Subject &subject = m_selection.focus;
    switch (m_tab) {
    case Logs:
        logs().setSubject(subject);
        return logs();
    case Jobs:
        return jobs();
    case Tests:
        return tests();
    case Routing:
        return routing();
    case Tools:
        tools().setSubject(subject, m_context.probing);
        return tools();
    case Changes:
        if (!m_changes)
            m_changes = new ChangesPage;
        m_changes->setSubject(subject, *m_context.history, m_context.describe.now);
        return *m_changes;
    case Raw:
        if (const SandboxPtr old = std::exchange(m_rawOf, subject.entry->sandbox); old != m_rawOf) {
            const bool reveal = m_actions.revealSecrets->isChecked();
            const Redactor redactor = reveal ? Redactor::revealing() : m_context.redactor;
            raw().setText(redactor.maskedJson(m_rawOf->raw), !old || old->id == m_rawOf->id);
        }
        return raw();
    case Overview:
        break;
    }
    fillOverview();
    return *m_overview;
}

void DetailsPane::fillOverview()
{
    constexpr qsizetype MostParts = 12;
    SheetContent content{.identity = identityOf(m_selection)};
    if (const Subject &subject = m_selection.focus) {
        DescribeOptions options = m_context.describe;
        options.mostRows = MostParts;
        const Part *part = subject.part();
        content.sheet =
            part ? describePart(subject, *part, options) : describeSandbox(subject, options);
        content.findings = subject.entry->findings;
        if (part && !subject.sandbox().hosted)
            content.findings.removeIf([part](const Finding &any) { return !any.isAbout(*part); });
        content.ownPartKey = subject.partKey;
        content.evidence = availableEvidence();
    } else if (m_selection.source) {
        content.sheet = describeSnapshot(*m_selection.source, m_context.describe.now);
    } else {
        content.sheet = describeMany(m_selection.subjects);
    }
    m_overview->setContent(std::move(content));
}

void DetailsPane::stepTab(int direction)
{
    int tab = m_tab;
    do {
        tab = (tab + direction + m_tabs->count()) % m_tabs->count();
    } while (!applies(Tab(tab), m_selection.focus));
    openTab(Tab(tab));
}

void DetailsPane::focusSearch()
{
    if (m_tab == Logs || m_tab == Jobs) {
        (m_tab == Logs ? logs().view() : jobs().view()).pane().focusSearch();
    } else if (m_tab == Tools) {
        tools().focusSearch();
    } else if (m_selection.focus) {
        openTab(Raw);
        raw().focusSearch();
    }
}

LogsPage &DetailsPane::logs()
{
    if (!m_logs) {
        m_pages->addWidget(m_logs = new LogsPage);
        connect(m_logs, &LogsPage::targetChanged, this, &DetailsPane::logTargetChanged);
        connect(m_logs, &LogsPage::followingChanged, this, &DetailsPane::logFollowingChanged);
        connect(&m_logs->view(), &LogView::saveRequested, this, &DetailsPane::saveLogRequested);
    }
    return *m_logs;
}

JobsPage &DetailsPane::jobs()
{
    if (!m_jobs) {
        m_pages->addWidget(m_jobs = new JobsPage);
        connect(m_jobs, &JobsPage::streamChanged, this, &DetailsPane::jobStreamChanged);
        connect(&m_jobs->view(), &LogView::saveRequested, this, &DetailsPane::saveLogRequested);
    }
    return *m_jobs;
}

SheetPage &DetailsPane::tests()
{
    if (!m_tests) {
        m_pages->addWidget(m_tests = new SheetPage(tr("Test runs")));
        connect(m_tests, &SheetPage::moreRequested, this, &DetailsPane::olderTestsRequested);
    }
    return *m_tests;
}

SheetPage &DetailsPane::routing()
{
    if (!m_routing)
        m_pages->addWidget(m_routing = new SheetPage(tr("DevMesh analysis")));
    return *m_routing;
}

ToolsPage &DetailsPane::tools()
{
    if (!m_tools) {
        m_pages->addWidget(m_tools = new ToolsPage(m_actions.probe));
        connect(m_tools, &ToolsPage::copyRequested, this, &DetailsPane::copyRequested);
        connect(m_tools, &ToolsPage::partActivated, this, &DetailsPane::partActivated);
    }
    return *m_tools;
}

TextPane &DetailsPane::raw()
{
    if (!m_raw) {
        m_pages->addWidget(m_raw = new TextPane(tr("Raw reply")));
        m_raw->useFixedFont();
        m_raw->editor().setLineWrapMode(QPlainTextEdit::NoWrap);
        new JsonHighlighter(m_raw->editor());
        auto *reveal = new QToolButton;
        reveal->setDefaultAction(m_actions.revealSecrets);
        m_raw->addToBar(reveal);
    }
    return *m_raw;
}

} // namespace sandscope
