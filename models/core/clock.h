#pragma once

#include <QDateTime>
#include <QObject>

#include <chrono>
#include <functional>

namespace sandscope {

/// The time of day and every timer, so that tests can move both by hand.
class Clock
{
public:
    Clock() = default;
    virtual ~Clock() = default;
    Q_DISABLE_COPY_MOVE(Clock)

    /// In UTC.
    virtual QDateTime now() const = 0;

    /// Calls `function` once after `delay`, unless `context` is destroyed first.
    virtual void after(std::chrono::milliseconds delay, QObject *context,
                       std::function<void()> function) = 0;
};

class SystemClock final : public Clock
{
public:
    QDateTime now() const override;
    void after(std::chrono::milliseconds delay, QObject *context,
               std::function<void()> function) override;
};

} // namespace sandscope
