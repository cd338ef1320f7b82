#pragma once

#include "app/services/workspace/workspace.h"

namespace sandscope {

/// Probes the servers that the user asks about, a few at a time, and hands the workspace the
/// results.
class Prober final : public QObject
{
    Q_OBJECT

public:
    explicit Prober(Workspace &workspace);

    /// The server, or each server of the sandbox, that has a URL.
    static QList<Subject> serversOf(const Subject &subject);

    void probe(const QList<Subject> &servers);
    /// Whether the server, or any server of the sandbox, is being probed or waits its turn.
    bool isBusyWith(const Subject &subject) const;

signals:
    void busyChanged();

private:
    void startNext();

    Workspace &m_workspace;
    QList<Subject> m_waiting;
    QList<Subject> m_running;
};

} // namespace sandscope
