#include "models/core/clock.h"

#include "models/core/async.h"

#include <QTimer>

namespace sandscope {

QDateTime SystemClock::now() const
{
    return QDateTime::currentDateTimeUtc();
}

// QTimer::singleShot() would hold on to the function until the delay is over, context or not.
void SystemClock::after(std::chrono::milliseconds delay, QObject *context,
                        std::function<void()> function)
{
    auto *timer = new QTimer(context);
    timer->setSingleShot(true);
    timer->setTimerType(Qt::PreciseTimer);
    QObject::connect(timer, &QTimer::timeout, timer,
                     [timer, function = std::move(function)]() mutable {
                         post(timer->parent(), std::move(function));
                         timer->deleteLater();
                     });
    timer->start(std::max(delay, std::chrono::milliseconds::zero()));
}

} // namespace sandscope
