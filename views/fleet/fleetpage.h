#pragma once

#include "models/items/partmodels.h"
#include "models/items/sandboxesmodel.h"
#include "views/common/actions.h"
#include "views/common/banner.h"
#include "views/common/selection.h"
#include "views/fleet/filteredit.h"
#include "views/fleet/fleettree.h"
#include "views/fleet/summarybar.h"

class QComboBox;
class QStackedWidget;
class QTabBar;

namespace sandscope {

/// The four trees with their filter, counts and grouping. Only the one in front is kept current.
class FleetPage final : public QWidget
{
    Q_OBJECT

public:
    enum Tab { Sandboxes, Servers, Forwards, Tunnels };

    explicit FleetPage(const Actions &actions);

    void setFleet(const Fleet &fleet, const QDateTime &now);
    void setNow(const QDateTime &now);
    void setDevboxes(const Devboxes &devboxes);
    void setWatched(const QSet<QString> &entryKeys);

    Tab tab() const;
    FleetTree &tree() const;
    FilterEdit &filterEdit() const { return *m_filterEdit; }
    const Selection &selection() const { return m_selection; }
    /// Every row that passes the filter, in the order shown.
    QList<Subject> shownSubjects() const;

    /// How many those are. Nothing when there is no filter.
    std::optional<qsizetype> matches() const { return m_matches; }

    /// Selects a sandbox or one of its parts, changing the tab and clearing the filter if need be.
    void reveal(const QString &entryKey, const QString &partKey = {});

    QVariantMap saveLayout() const;
    void restoreLayout(const QVariantMap &layout);

signals:
    /// Other rows are selected, or the same rows have newer data.
    void selectionUpdated();
    void contextMenuRequested(const QPoint &globalPosition);

private:
    void addTree(TreeModel *model, const QString &title);
    void connectActions();
    FleetTree &treeAt(int tab) const;
    void showTab();
    void applyFilter();
    void landOnTarget();
    void updateTree();
    void countRows();
    void showCounts();
    void updatePlaceholder(bool hasRows);
    void updateGroupings();
    void updateSelection();
    void regroup(const Grouping &grouping);
    void showFocus() const;
    void stepToProblem(int direction);
    void enterTree() const;

    const Actions &m_actions;
    SandboxesModel *m_sandboxes = new SandboxesModel;
    TunnelsModel *m_tunnels = new TunnelsModel;
    QTabBar *m_tabs;
    FilterEdit *m_filterEdit = new FilterEdit;
    QComboBox *m_groupBox;
    Banner *m_filterHint = new Banner;
    SummaryBar *m_summary = new SummaryBar;
    QStackedWidget *m_trees;

    Fleet m_fleet;
    QDateTime m_now;
    SummaryBar::Counts m_counts;
    Filter m_filter;
    bool m_awaitsTarget = false; ///< The filter was typed before its sandbox had loaded.
    std::optional<qsizetype> m_matches;
    QList<Grouping> m_groupings;
    Selection m_selection;
};

} // namespace sandscope
