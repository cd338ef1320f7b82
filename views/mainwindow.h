#pragma once

#include "views/changes/changeviews.h"
#include "views/common/actions.h"
#include "views/details/detailspane.h"
#include "views/explain/explainpanel.h"
#include "views/fleet/fleetpage.h"
#include "views/preferences.h"
#include "views/welcomepage.h"

#include <QMainWindow>

class QMimeData;

namespace sandscope {

/// Lays the views out and remembers how. It shows what it is given, and knows no service.
class MainWindow final : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow();

    const Actions &commands() const { return m_actions; }
    FleetPage &fleetPage() const { return *m_fleetPage; }
    DetailsPane &details() const { return *m_details; }
    ExplainPanel &explainPanel() const { return *m_explain; }
    FleetChanges &changes() const { return *m_changes; }
    NoticeBar &notices() const { return *m_notices; }

    void setFleet(const Fleet &fleet, const QDateTime &now);
    void setNow(const QDateTime &now);
    void setDemo(bool demo);
    void setSystemIsDark(bool dark);
    void showFleet();
    void showWelcome(const QList<ConnectionRow> &found, bool stillLooking);
    /// Opens the dock that holds `panel`.
    void raisePanel(QWidget &panel);
    /// A passing word in the status bar.
    void say(const QString &text);
    /// Shown, and neither minimised nor on another desktop.
    bool isInSight() const;

signals:
    void dropped(const QMimeData *data);
    void addConnectionRequested();
    void sightChanged();
    void panelsChanged();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void closeEvent(QCloseEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    QDockWidget *addDock(QWidget *panel, const QString &name, const QString &title);
    void resetLayout();
    void restorePreferences();
    void updateTheme() const;
    void updateStatusBar();
    void updateFailureNotices(const QDateTime &now);

    Preferences m_preferences;
    Actions m_actions{*this};
    NoticeBar *m_notices = new NoticeBar;
    QStackedWidget *m_pages;
    FleetPage *m_fleetPage = new FleetPage(m_actions);
    WelcomePage *m_welcome = nullptr;
    DetailsPane *m_details = new DetailsPane(m_actions);
    ExplainPanel *m_explain = new ExplainPanel(m_actions);
    FleetChanges *m_changes = new FleetChanges;
    QDockWidget *m_detailsDock;
    QDockWidget *m_explainDock;
    QDockWidget *m_changesDock;
    PlainLabel *m_states = new PlainLabel({}, PlainLabel::Elided);
    PlainLabel *m_counts = new PlainLabel;
    Fleet m_fleet;
    QByteArray m_stateBehindWelcome;
    bool m_systemIsDark = false;
};

} // namespace sandscope
