#include "tests/support/waiting.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QTimer>

using namespace std::chrono_literals;

namespace sandscope::test {

bool waitFor(const std::function<bool()> &condition)
{
    const QDeadlineTimer deadline(45s);
    QTimer ticker; // Some conditions, such as another process's port, come with no event.
    ticker.start(10ms);
    while (!condition()) {
        if (deadline.hasExpired())
            return false;
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    QCoreApplication::sendPostedEvents();
    return true;
}

} // namespace sandscope::test
