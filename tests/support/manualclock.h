#pragma once

#include "models/core/clock.h"

#include <QPointer>

#include <map>

namespace sandscope::test {

/// Stands still until it is told to move.
class ManualClock final : public Clock
{
public:
    /// 2026-10-14T12:00:00Z.
    static QDateTime start();

    QDateTime now() const override { return m_now; }
    void after(std::chrono::milliseconds delay, QObject *context,
               std::function<void()> function) override;

    /// Moves on, and fires each timer that falls due, at its own time.
    void advance(std::chrono::milliseconds span);
    /// Moves on to the next timer if it is a pause before another attempt. Those are at most
    /// `longest` away, and deadlines are further.
    void skipPause(std::chrono::milliseconds longest);
    /// Moves the time of day but not the timers, as when a laptop sleeps.
    void jump(std::chrono::milliseconds span);

private:
    QDateTime m_now = start();
    std::chrono::milliseconds m_uptime{};
    std::multimap<std::chrono::milliseconds, std::pair<QPointer<QObject>, std::function<void()>>>
        m_timers;
};

} // namespace sandscope::test
