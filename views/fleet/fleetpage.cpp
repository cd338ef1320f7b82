#include "views/fleet/fleetpage.h"

#include "models/domain/assessment.h"
#include "models/domain/filterparser.h"
#include "views/common/mnemonic.h"
#include "views/fleet/treeselection.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

#include <algorithm>

namespace sandscope {

FleetPage::FleetPage(const Actions &actions)
    : m_actions(actions)
    , m_tabs(new QTabBar)
    , m_groupBox(new QComboBox)
    , m_trees(new QStackedWidget)
{
    m_tabs->setAccessibleName(tr("Views"));
    m_tabs->setDocumentMode(true);
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    addTree(m_sandboxes, tr("Sandboxes"));
    addTree(new ServersModel, tr("Servers"));
    addTree(new ForwardsModel, tr("Forwards"));
    addTree(m_tunnels, tr("Tunnels"));
    m_groupBox->setAccessibleName(tr("Group by"));
    m_groupBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_groupBox->setMinimumContentsLength(13);
    auto *refresh = new QToolButton;
    refresh->setDefaultAction(actions.refresh);

    auto *filterRow = new QHBoxLayout;
    filterRow->addWidget(m_filterEdit, 1);
    filterRow->addWidget(m_groupBox);
    filterRow->addWidget(refresh);
    auto *above = new QVBoxLayout;
    above->setSpacing(4);
    above->setContentsMargins(0, 0, 0, 4);
    above->addLayout(filterRow);
    above->addWidget(m_filterHint);
    above->addWidget(m_summary);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 2, 2);
    layout->setSpacing(0);
    layout->addLayout(above);
    layout->addWidget(m_tabs);
    layout->addWidget(m_trees, 1);

    connect(m_tabs, &QTabBar::currentChanged, this, &FleetPage::showTab);
    connect(m_filterEdit, &QLineEdit::textChanged, this, &FleetPage::applyFilter);
    connect(m_filterEdit, &FilterEdit::accepted, this, &FleetPage::enterTree);
    connect(m_summary, &SummaryBar::termClicked, m_filterEdit, &FilterEdit::toggleTerm);
    connect(m_groupBox, &QComboBox::activated, this,
            [this](int index) { regroup(m_groupings.value(index)); });
    connectActions();
}

void FleetPage::addTree(TreeModel *model, const QString &title)
{
    auto *view = new FleetTree(model, title);
    m_trees->addWidget(view);
    m_tabs->addTab(title);
    connect(&view->place(), &PlaceKeeper::selectionChanged, this, &FleetPage::updateSelection);
    connect(view, &QWidget::customContextMenuRequested, this, [this, view](const QPoint &position) {
        emit contextMenuRequested(view->viewport()->mapToGlobal(position));
    });
}

void FleetPage::connectActions()
{
    const auto on = [this](QAction *action, const auto &slot) {
        connect(action, &QAction::triggered, this, slot);
    };
    for (int tab = 0; tab < m_actions.tabs.size(); ++tab) {
        on(m_actions.tabs.at(tab), [this, tab] {
            m_tabs->setCurrentIndex(tab);
            tree().setFocus();
        });
    }
    on(m_actions.filter, [this] {
        m_filterEdit->setFocus();
        m_filterEdit->selectAll();
    });
    on(m_actions.onlyProblems, [this] { m_filterEdit->toggleTerm("is:problem"); });
    on(m_actions.selectAll, [this] { tree().selectAll(); });
    on(m_actions.expandAll, [this] { tree().expandAll(); });
    on(m_actions.collapseAll, [this] { tree().collapseAll(); });
    on(m_actions.nextProblem, [this] { stepToProblem(1); });
    on(m_actions.previousProblem, [this] { stepToProblem(-1); });
    // Elsewhere these keys copy and select text.
    m_trees->addActions({m_actions.copyNames, m_actions.selectAll});

    const auto fillOnShow = [this](QMenu *menu, const std::function<void(QMenu &)> &fill) {
        connect(menu, &QMenu::aboutToShow, this, [menu, fill] {
            menu->clear();
            fill(*menu);
        });
    };
    fillOnShow(m_actions.columnsMenu, [this](QMenu &menu) { tree().fillColumnsMenu(menu); });
    fillOnShow(m_actions.sortMenu, [this](QMenu &menu) { tree().fillSortMenu(menu); });
    fillOnShow(m_actions.groupMenu, [this](QMenu &menu) {
        for (const Grouping &grouping : std::as_const(m_groupings)) {
            QAction *action = menu.addAction(withMnemonic(grouping.title(), menu), this,
                                             [this, grouping] { regroup(grouping); });
            action->setCheckable(true);
            action->setChecked(grouping == m_sandboxes->grouping());
        }
    });
}

void FleetPage::setFleet(const Fleet &fleet, const QDateTime &now)
{
    m_fleet = fleet;
    m_now = now;
    m_filterEdit->setFleet(fleet);
    for (const Tab other : {Servers, Forwards, Tunnels}) {
        const auto *model = qobject_cast<const PartsModel *>(&treeAt(other).treeModel());
        const bool applies = other == tab() || model->appliesTo(fleet);
        if (m_tabs->isTabVisible(other) != applies)
            m_tabs->setTabVisible(other, applies);
        m_actions.tabs.at(other)->setEnabled(applies);
    }
    updateGroupings();
    countRows();
    updateTree();
    tree().fitColumns();
    landOnTarget();
}

void FleetPage::setNow(const QDateTime &now)
{
    m_now = now;
    tree().treeModel().setNow(now);
    tree().viewport()->update();
    countRows();
    showCounts();
}

void FleetPage::setDevboxes(const Devboxes &devboxes)
{
    m_tunnels->setDevboxes(devboxes);
}

void FleetPage::setWatched(const QSet<QString> &entryKeys)
{
    for (int tab = 0; tab < m_trees->count(); ++tab)
        treeAt(tab).treeModel().setWatched(entryKeys);
}

FleetPage::Tab FleetPage::tab() const
{
    return Tab(m_trees->currentIndex());
}

FleetTree &FleetPage::tree() const
{
    return treeAt(tab());
}

FleetTree &FleetPage::treeAt(int tab) const
{
    return *qobject_cast<FleetTree *>(m_trees->widget(tab));
}

QList<Subject> FleetPage::shownSubjects() const
{
    const TreeModel &model = tree().treeModel();
    return model.subjects(model.node({}));
}

void FleetPage::reveal(const QString &entryKey, const QString &partKey)
{
    const auto select = [&] { return tree().selectRow({entryKey, partKey}); };
    if (select())
        return;
    m_tabs->setCurrentIndex(Sandboxes);
    if (!tree().treeModel().indexOf(RowId{entryKey}).isValid())
        m_filterEdit->clear();
    if (!select())
        tree().selectRow({entryKey});
}

void FleetPage::showTab()
{
    m_trees->setCurrentIndex(m_tabs->currentIndex());
    m_groupBox->setVisible(tab() == Sandboxes);
    countRows();
    updateTree();
    tree().fitColumns();
}

void FleetPage::applyFilter()
{
    const ParsedFilter parsed = parseFilter(m_filterEdit->text());
    m_filter = parsed.filter;
    m_filterHint->showMessage(Mark::Info, parsed.problems.value(0));
    m_actions.onlyProblems->setChecked(m_filterEdit->hasTerm("is:problem"));
    for (int tab = 0; tab < m_trees->count(); ++tab)
        treeAt(tab).place().forgetMatches();
    tree().scrollToTop();
    updateTree();
    showFocus();
    m_awaitsTarget = true;
    landOnTarget();
}

void FleetPage::landOnTarget()
{
    if (!m_awaitsTarget)
        return;
    const Subject target = m_filter.target(m_fleet);
    m_awaitsTarget =
        !target && (m_fleet.isEmpty() || std::ranges::any_of(m_fleet, &Snapshot::isLoading));
    if (target && (tab() == Sandboxes || !tree().treeModel().hasChildren()))
        reveal(target.key());
}

void FleetPage::updateTree()
{
    tree().treeModel().setContent(m_fleet, m_filter, m_now);
    m_matches = m_filter.isEmpty() ? std::nullopt : std::optional(shownSubjects().size());
    showCounts();
    updatePlaceholder(m_counts.health.total() + m_counts.stale > 0);
    updateSelection();
}

void FleetPage::countRows()
{
    SummaryBar::Counts counts;
    for (const SnapshotPtr &snapshot : std::as_const(m_fleet)) {
        const HealthCounts own = tree().treeModel().counts(*snapshot);
        // A failure is still worth knowing of when it is stale, but nothing stale counts as
        // healthy.
        for (const Health health : AllHealths)
            counts.health.add(health,
                              health == Health::Ok && snapshot->isStale() ? 0 : own.of(health));
        counts.stale += snapshot->isStale() ? own.total() : 0;
        const QDateTime now = snapshot->serviceTime(m_now);
        const bool hasTime = tab() == Sandboxes && snapshot->source->kind != Source::Kind::File;
        for (const EntryPtr &entry : hasTime ? snapshot->entries : QList<EntryPtr>())
            counts.expiring += int(isExpiring(*entry->sandbox, now));
    }
    m_counts = counts;
}

void FleetPage::showCounts()
{
    m_summary->setCounts(m_counts, std::bind_front(&FilterEdit::hasTerm, m_filterEdit));
}

void FleetPage::updatePlaceholder(bool hasRows)
{
    const TreeModel &model = tree().treeModel();
    const auto hasFailed = [](const SnapshotPtr &snapshot) { return snapshot->error.has_value(); };
    if (hasRows) {
        tree().setPlaceholder(model.hasChildren() ? QString() : tr("Nothing matches the filter"),
                              tr("Press Esc in the filter box to clear it."));
    } else if (std::ranges::any_of(m_fleet, hasFailed)) {
        tree().setPlaceholder(tr("Nothing could be loaded"), tr("The cause is shown above."));
    } else if (m_fleet.isEmpty() || std::ranges::any_of(m_fleet, &Snapshot::isLoading)) {
        tree().setPlaceholder(tr("Loading sandboxes…"), {});
    } else {
        tree().setPlaceholder(tr("No %1").arg(m_tabs->tabText(tab()).toLower()),
                              tr("New ones show here by themselves."));
    }
}

void FleetPage::updateGroupings()
{
    QList<Grouping> groupings = Grouping::available(m_fleet);
    if (!groupings.contains(m_sandboxes->grouping()))
        groupings.append(m_sandboxes->grouping());
    if (std::exchange(m_groupings, groupings) != groupings) {
        m_groupBox->clear();
        for (const Grouping &grouping : std::as_const(groupings))
            m_groupBox->addItem(tr("Group: %1").arg(grouping.title()));
    }
    const int current = int(groupings.indexOf(m_sandboxes->grouping()));
    if (m_groupBox->currentIndex() != current)
        m_groupBox->setCurrentIndex(current);
}

void FleetPage::updateSelection()
{
    m_selection = selectionIn(tree(), m_fleet, m_selection.focus);
    emit selectionUpdated();
}

void FleetPage::regroup(const Grouping &grouping)
{
    m_tabs->setCurrentIndex(Sandboxes);
    tree().scrollToTop();
    m_sandboxes->setGrouping(grouping);
    updateGroupings();
    updateSelection();
    showFocus();
}

void FleetPage::showFocus() const
{
    if (const Subject focus = m_selection.focus)
        tree().selectRow({focus.key(), focus.partKey});
}

void FleetPage::stepToProblem(int direction)
{
    const QString from = m_selection.focus.key();
    m_tabs->setCurrentIndex(Sandboxes);
    const QList<Subject> subjects = shownSubjects();
    const qsizetype count = subjects.size();
    qsizetype at = std::ranges::find(subjects, from, &Subject::key) - subjects.begin();
    at = at == count && direction > 0 ? -1 : at;
    for (qsizetype step = 1; step <= count; ++step) {
        const Subject &subject = subjects.at((at + direction * step + count) % count);
        if (subject.entry->isProblem()) {
            tree().selectRow({subject.key()});
            return;
        }
    }
}

void FleetPage::enterTree() const
{
    tree().setFocus();
    if (!tree().place().selectedNodes().isEmpty())
        return;
    const Node *first = &tree().treeModel().node({});
    while (!first->entry && !first->children.empty()
           && (!first->parent || tree().isExpanded(tree().treeModel().indexOf(*first))))
        first = &first->children.front();
    tree().selectRow(first->id());
}

QVariantMap FleetPage::saveLayout() const
{
    QVariantMap layout{{"grouping", m_sandboxes->grouping().id()},
                       {"recentFilters", m_filterEdit->recent()}};
    for (int tab = 0; tab < m_trees->count(); ++tab)
        layout.insert("tree" + QString::number(tab), treeAt(tab).saveLayout());
    return layout;
}

void FleetPage::restoreLayout(const QVariantMap &layout)
{
    m_sandboxes->setGrouping(Grouping::fromId(layout.value("grouping").toString()));
    m_filterEdit->setRecent(layout.value("recentFilters").toStringList());
    for (int tab = 0; tab < m_trees->count(); ++tab)
        treeAt(tab).restoreLayout(layout.value("tree" + QString::number(tab)).toMap());
}

} // namespace sandscope
