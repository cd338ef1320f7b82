#pragma once

#include "app/mcp/probe.h"
#include "models/core/async.h"

#include <QPointer>

#include <deque>

namespace sandscope::mcp {

/// Probes many servers, a fixed number at a time, under one throttle. Each probe has connections
/// of its own, so the number holds even when all the servers share a host.
class ProbeQueue final : public QObject
{
    Q_OBJECT

public:
    ProbeQueue(Clock &clock, int parallel);

    /// Probes `target` at its turn. Destroying the context gives up the turn, or ends the probe.
    void add(Target target, QObject *context, std::function<void(Probe)> done);

private:
    struct Turn
    {
        Target target;
        QPointer<QObject> context;
        std::function<void(Probe)> done;
    };

    void startWhatFits();
    void watchForSilence();

    Clock &m_clock;
    int m_parallel;
    std::shared_ptr<Throttle> m_throttle;
    std::deque<Turn> m_waiting;
    QSet<const QObject *> m_running;
    QSet<const QObject *> m_hanging; ///< Still running, but no longer counted.
    Scope m_silence;
};

} // namespace sandscope::mcp
