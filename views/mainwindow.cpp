#include "views/mainwindow.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "views/dialogs/prompts.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QDockWidget>
#include <QDragEnterEvent>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QWindow>

namespace sandscope {

MainWindow::MainWindow()
    : m_pages(new QStackedWidget)
    , m_detailsDock(addDock(m_details, "details", tr("&Details")))
    , m_explainDock(addDock(m_explain, "explain", tr("&Explain")))
    , m_changesDock(addDock(m_changes, "changes", tr("&Changes")))
{
    m_changesDock->toggleViewAction()->setShortcut(Qt::CTRL | Qt::Key_H);
    m_pages->addWidget(m_fleetPage);
    auto *centre = new QWidget;
    auto *layout = new QVBoxLayout(centre);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_notices);
    layout->addWidget(m_pages, 1);
    setCentralWidget(centre);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setAcceptDrops(true);
    m_states->setContentsMargins(6, 0, 0, 0);
    statusBar()->addWidget(m_states, 1);
    statusBar()->addPermanentWidget(m_counts);

    connect(m_actions.quit, &QAction::triggered, this, &QWidget::close);
    connect(m_actions.resetLayout, &QAction::triggered, this, [this] {
        resetLayout();
        m_fleetPage->tree().restoreLayout({});
    });
    connect(m_actions.shortcuts, &QAction::triggered, this, [this] { showShortcuts(this); });
    connect(m_actions.about, &QAction::triggered, this, [this] { showAbout(this); });
    connect(m_actions.themes, &QActionGroup::triggered, this, &MainWindow::updateTheme);
    connect(m_fleetPage, &FleetPage::selectionUpdated, this, &MainWindow::updateStatusBar);
    connect(m_fleetPage, &FleetPage::contextMenuRequested, this, [this](const QPoint &position) {
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        m_actions.fillContextMenu(*menu);
        menu->popup(position);
    });
    restorePreferences();
    m_fleetPage->tree().setFocus();
}

QDockWidget *MainWindow::addDock(QWidget *panel, const QString &name, const QString &title)
{
    auto *dock = new QDockWidget(QString(title).remove(u'&'), this);
    dock->setObjectName(name);
    dock->setWidget(panel);
    dock->toggleViewAction()->setText(title);
    m_actions.panelsMenu->addAction(dock->toggleViewAction());
    connect(dock->toggleViewAction(), &QAction::toggled, this, &MainWindow::panelsChanged,
            Qt::QueuedConnection);
    return dock;
}

void MainWindow::resetLayout()
{
    for (QDockWidget *dock : {m_detailsDock, m_explainDock, m_changesDock}) {
        dock->setFloating(false);
        addDockWidget(dock == m_changesDock ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea,
                      dock);
        dock->setVisible(dock != m_changesDock);
    }
    resizeDocks({m_detailsDock}, {width() * 37 / 100}, Qt::Horizontal);
    resizeDocks({m_detailsDock, m_explainDock, m_changesDock},
                {height() * 62 / 100, height() * 36 / 100, height() / 4}, Qt::Vertical);
}

void MainWindow::restorePreferences()
{
    const QVariantMap saved = m_preferences.load();
    const QList<QAction *> themes = m_actions.themes->actions();
    themes.value(saved.value("theme").toInt(), themes.first())->setChecked(true);
    updateTheme();
    const QSize frame(16, 48);
    if (!restoreGeometry(saved.value("geometry").toByteArray()))
        resize(QSize(1280, 800).boundedTo(screen()->availableSize() - frame));
    resetLayout();
    restoreState(saved.value("docks").toByteArray());
    m_fleetPage->restoreLayout(saved);
    if (!m_preferences.problem().isEmpty())
        m_notices->post("preferences", Mark::Degraded, m_preferences.problem());
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    QVariantMap values = m_fleetPage->saveLayout();
    values.insert("theme", m_actions.themes->actions().indexOf(m_actions.themes->checkedAction()));
    values.insert("geometry", saveGeometry());
    values.insert("docks", m_stateBehindWelcome.isEmpty() ? saveState() : m_stateBehindWelcome);
    m_preferences.save(values);
    QMainWindow::closeEvent(event);
}

void MainWindow::setFleet(const Fleet &fleet, const QDateTime &now)
{
    m_fleet = fleet;
    m_fleetPage->setFleet(fleet, now);
    updateFailureNotices(now);
}

void MainWindow::setNow(const QDateTime &now)
{
    m_fleetPage->setNow(now);
    updateFailureNotices(now);
}

void MainWindow::setDemo(bool demo)
{
    setWindowTitle(demo ? tr("Demo") : QString());
    m_actions.demo->setChecked(demo);
    if (!demo) {
        m_notices->remove("demo");
        return;
    }
    m_notices->post("demo", Mark::Info, tr("This is demo data: every sandbox here is invented."),
                    {{tr("Leave the demo"), [this] { m_actions.demo->trigger(); }}});
}

void MainWindow::setSystemIsDark(bool dark)
{
    if (std::exchange(m_systemIsDark, dark) != dark)
        updateTheme();
}

void MainWindow::updateTheme() const
{
    applyTheme(Theme(m_actions.themes->actions().indexOf(m_actions.themes->checkedAction())),
               m_systemIsDark);
}

void MainWindow::showFleet()
{
    if (m_pages->currentWidget() == m_fleetPage)
        return;
    m_pages->setCurrentWidget(m_fleetPage);
    restoreState(std::exchange(m_stateBehindWelcome, {}));
    m_fleetPage->tree().setFocus();
}

void MainWindow::showWelcome(const QList<ConnectionRow> &found, bool stillLooking)
{
    if (!m_welcome) {
        m_pages->addWidget(m_welcome = new WelcomePage(m_actions));
        connect(m_welcome, &WelcomePage::addRequested, this, &MainWindow::addConnectionRequested);
    }
    m_welcome->setFound(found, stillLooking);
    if (m_pages->currentWidget() == m_welcome)
        return;
    // Until the window has been laid out, the docks' sizes are not in its state.
    layout()->activate();
    m_stateBehindWelcome = saveState();
    for (QDockWidget *dock : {m_detailsDock, m_explainDock, m_changesDock})
        dock->hide();
    m_pages->setCurrentWidget(m_welcome);
    m_welcome->setFocus();
}

void MainWindow::raisePanel(QWidget &panel)
{
    panel.parentWidget()->show();
    panel.parentWidget()->raise();
}

void MainWindow::say(const QString &text)
{
    constexpr int Milliseconds = 8000;
    statusBar()->showMessage(oneLine(text), Milliseconds);
}

bool MainWindow::isInSight() const
{
    return isVisible() && !isMinimized() && windowHandle() && windowHandle()->isExposed();
}

void MainWindow::updateStatusBar()
{
    QStringList states;
    qsizetype total = 0;
    bool anyLoaded = false;
    for (const SnapshotPtr &snapshot : std::as_const(m_fleet)) {
        total += snapshot->entries.size();
        anyLoaded = anyLoaded || snapshot->lastSuccess.isValid();
        if (snapshot->section == Snapshot::Section::Main)
            states << snapshot->source->name + ": " + snapshot->stateText().toLower();
    }
    m_states->setText(states.join(u"     "));
    const qsizetype selected = m_fleetPage->selection().subjects.size();
    QStringList counts{anyLoaded ? sandboxCount(total) : QString()};
    if (const std::optional<qsizetype> matches = m_fleetPage->matches())
        counts << tr("%n row(s) match(es|)", nullptr, int(*matches));
    if (selected > 0 && m_fleetPage->selection().subjects.first().listed)
        counts << tr("%1 selected").arg(selected);
    m_counts->setText(joined(counts, ", "));
}

void MainWindow::updateFailureNotices(const QDateTime &now)
{
    constexpr qsizetype MostNotices = 3;
    const QString prefix = "failure ";
    QStringList failing;
    for (const SnapshotPtr &snapshot : std::as_const(m_fleet)) {
        // One notice for a source, however many of its lists have failed.
        const QString id = prefix + snapshot->source->id;
        if (!snapshot->error || failing.contains(id) || failing.size() == MostNotices)
            continue;
        failing << id;
        m_notices->post(id, snapshot->isStale() ? Mark::Degraded : Mark::Failed,
                        snapshot->fullTitle() + ". " + failureText(*snapshot, now),
                        {{tr("Retry"), [this] { m_actions.refresh->trigger(); }},
                         {tr("Connections…"), [this] { m_actions.connections->trigger(); }}});
    }
    for (const QString &id : m_notices->ids()) {
        if (id.startsWith(prefix) && !failing.contains(id))
            m_notices->remove(id);
    }
}

void MainWindow::showEvent(QShowEvent *event)
{
    QMainWindow::showEvent(event);
    windowHandle()->installEventFilter(this);
}

bool MainWindow::eventFilter(QObject *watched, QEvent *event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::Expose || type == QEvent::Hide || type == QEvent::WindowStateChange)
        QMetaObject::invokeMethod(this, &MainWindow::sightChanged, Qt::QueuedConnection);
    return QMainWindow::eventFilter(watched, event);
}

// Qt takes all that a window loses from its centre, which would leave the tree no room.
void MainWindow::resizeEvent(QResizeEvent *event)
{
    QMainWindow::resizeEvent(event);
    const int old = event->oldSize().width();
    if (old > 0 && old != width() && m_detailsDock->isVisible() && !m_detailsDock->isFloating())
        resizeDocks({m_detailsDock}, {qRound(m_detailsDock->width() * qreal(width()) / old)},
                    Qt::Horizontal);
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (!event->source() && (event->mimeData()->hasUrls() || event->mimeData()->hasText()))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent *event)
{
    // A file manager may have proposed a move, and would then delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    emit dropped(event->mimeData());
}

} // namespace sandscope
