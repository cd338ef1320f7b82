#pragma once

#include "models/core/redactor.h"
#include "models/domain/changes.h"
#include "models/report/describe.h"
#include "views/common/actions.h"
#include "views/common/sheetview.h"
#include "views/details/detailsheader.h"

class QStackedWidget;
class QTabBar;

namespace sandscope {

class ChangesPage;
class JobsPage;
class LogsPage;
class SheetPage;
class TextPane;
class ToolsPage;

/// The details of the selection, in the tabs that apply to it. Only the tab in front is filled, and
/// a tab is not built until it is first needed.
class DetailsPane final : public QWidget
{
    Q_OBJECT

public:
    enum Tab { Overview, Logs, Jobs, Tests, Routing, Tools, Changes, Raw };

    /// What the selection itself does not tell.
    struct Context
    {
        DescribeOptions describe;
        Redactor redactor;
        const History *history = nullptr;
        QString remark; ///< Why the details may be incomplete.
        bool canInspect = false;
        bool probing = false;
        bool watched = false;
    };

    explicit DetailsPane(const Actions &actions);

    void showSelection(const Selection &selection, const Context &context);

    Tab tab() const { return m_tab; }
    /// The tab stays the one in front for as long as it applies, and returns when it does again.
    void openTab(Tab tab);
    void openEvidence(Detail evidence);
    /// The kinds of evidence that this sandbox, or one of its parts, has a tab for.
    QList<Detail> availableEvidence() const;

    LogsPage &logs();
    JobsPage &jobs();
    SheetPage &tests();
    SheetPage &routing();

signals:
    /// The tab in front has changed.
    void tabChanged();
    void copyRequested(const QString &text, bool isSecret);
    void linkActivated(const QString &url);
    void partActivated(const QString &partKey);
    void evidenceRequested(const sandscope::Finding &finding);

    void logTargetChanged();
    void logFollowingChanged();
    void jobStreamChanged();
    void olderTestsRequested();
    void saveLogRequested(const QString &text);

private:
    bool applies(Tab tab, const Subject &subject) const;
    void updateTabs();
    QWidget &fill();
    void fillOverview();
    void stepTab(int direction);
    void focusSearch();

    ToolsPage &tools();
    TextPane &raw();

    const Actions &m_actions;
    DetailsHeader *m_header = new DetailsHeader;
    QTabBar *m_tabs;
    QStackedWidget *m_pages;
    SheetView *m_overview = new SheetView(tr("Details"));
    LogsPage *m_logs = nullptr;
    JobsPage *m_jobs = nullptr;
    SheetPage *m_tests = nullptr;
    SheetPage *m_routing = nullptr;
    ToolsPage *m_tools = nullptr;
    ChangesPage *m_changes = nullptr;
    TextPane *m_raw = nullptr;

    Selection m_selection;
    Context m_context;
    Tab m_tab = Overview;
    Tab m_wantedTab = Overview;
    SandboxPtr m_rawOf;
};

} // namespace sandscope
