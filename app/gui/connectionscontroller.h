#pragma once

#include "app/connections/connectionmanager.h"
#include "app/demo/demoserver.h"
#include "app/workspace/workspace.h"
#include "views/dialogs/connectioneditor.h"
#include "views/mainwindow.h"

namespace sandscope::gui {

/// Decides which connections the workspace has, and runs the dialogs that change them.
class ConnectionsController final : public QObject
{
    Q_OBJECT

public:
    enum class Mode {
        Live,
        Demo,    ///< Reads neither the settings nor the keychain.
        Offline, ///< Saved replies only.
    };

    ConnectionsController(Workspace &workspace, MainWindow &window);

    void setMode(Mode mode);
    /// Whether there is nothing that could ever show a sandbox.
    bool needsWelcome() const;
    bool isLooking() const { return m_mode == Mode::Live && !m_manager.isSettled(); }
    QList<ConnectionRow> rows() const;

private:
    void apply();
    void showDialog();
    void edit(const QString &id);
    /// The draft with its input cleaned, and with its new key or else the one that it had.
    Result<Connection> connectionOf(const ConnectionDraft &draft) const;
    void check(ConnectionEditor &editor, bool thenSave);
    void countSandboxes(ConnectionEditor &editor, const Connection &connection, QObject *context);
    void save(ConnectionEditor &editor, Connection connection);

    Workspace &m_workspace;
    MainWindow &m_window;
    ConnectionManager m_manager;
    std::optional<demo::DemoServer> m_demo;
    Mode m_mode = Mode::Offline;
    QPointer<ConnectionsDialog> m_dialog;
    Scope m_check;
};

} // namespace sandscope::gui
