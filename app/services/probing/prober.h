#pragma once

#include "app/services/probing/proberun.h"

#include <QPointer>

namespace sandscope {

/// Starts the runs that the user asks for, and knows which servers they are busy with.
class Prober final : public QObject
{
    Q_OBJECT

public:
    explicit Prober(Workspace &workspace);

    /// The run is a child of `context`. It deletes itself after its `finished` signal.
    ProbeRun *start(const QList<Subject> &subjects, const ProbeRunOptions &options,
                    QObject *context);

    /// Probes a sandbox's servers for a diagnosis, together with their namesakes in a few other
    /// sandboxes, which show which tools are usual and whether our network works. It stops
    /// after `patience`.
    void examine(const Subject &subject, std::chrono::milliseconds patience, QObject *context,
                 std::function<void(CheckReport)> done);

    /// Whether the server, or any server of the sandbox, is being probed or waits its turn.
    bool isBusyWith(const Subject &subject) const;

signals:
    void busyChanged();

private:
    QList<Subject> namesakesOf(const Subject &subject) const;

    Workspace &m_workspace;
    QList<QPointer<ProbeRun>> m_runs;
};

} // namespace sandscope
