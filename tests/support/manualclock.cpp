#include "tests/support/manualclock.h"

#include "models/core/async.h"
#include "models/core/times.h"

namespace sandscope::test {

QDateTime ManualClock::start()
{
    return parseTime("2026-10-14T12:00:00Z");
}

void ManualClock::after(std::chrono::milliseconds delay, QObject *context,
                        std::function<void()> function)
{
    if (delay.count() <= 0)
        post(context, std::move(function));
    else
        m_timers.insert({m_uptime + delay, {context, std::move(function)}});
}

void ManualClock::advance(std::chrono::milliseconds span)
{
    const std::chrono::milliseconds end = m_uptime + span;
    while (!m_timers.empty() && m_timers.begin()->first <= end) {
        const auto timer = m_timers.extract(m_timers.begin());
        jump(timer.key() - std::exchange(m_uptime, timer.key()));
        if (const auto &[context, function] = timer.mapped(); context)
            function();
    }
    jump(end - std::exchange(m_uptime, end));
}

void ManualClock::skipPause(std::chrono::milliseconds longest)
{
    std::erase_if(m_timers, [](const auto &timer) { return timer.second.first.isNull(); });
    if (!m_timers.empty() && m_timers.begin()->first - m_uptime <= longest)
        advance(m_timers.begin()->first - m_uptime);
}

void ManualClock::jump(std::chrono::milliseconds span)
{
    m_now = m_now.addMSecs(span.count());
}

} // namespace sandscope::test
