#include "app/cli/stopsignals.h"

#ifdef Q_OS_UNIX
#include <QSocketNotifier>

#include <array>
#include <csignal>
#include <unistd.h>
#endif

namespace sandscope::cli {

#ifdef Q_OS_UNIX

void onStopSignal(QObject *context, const std::function<void()> &stop)
{
    // Writing to a pipe is one of the few things that a handler may do.
    static std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0)
        return;
    auto *notifier = new QSocketNotifier(ends[0], QSocketNotifier::Read, context);
    QObject::connect(notifier, &QSocketNotifier::activated, context, [notifier, stop] {
        notifier->setEnabled(false);
        stop();
    });
    struct sigaction action = {};
    action.sa_handler = [](int /*signal*/) {
        [[maybe_unused]] const auto written = ::write(ends[1], "", 1);
    };
    action.sa_flags = int(SA_RESTART | SA_RESETHAND);
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);
}

#else

void onStopSignal(QObject * /*context*/, const std::function<void()> & /*stop*/) {}

#endif

} // namespace sandscope::cli
