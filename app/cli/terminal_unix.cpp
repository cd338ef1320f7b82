#include "app/cli/terminal.h"

#include <QSocketNotifier>

#include <array>
#include <csignal>
#include <unistd.h>

namespace sandscope::cli {

void prepareStreams() {}

bool writeText(std::FILE *stream, const QString &text)
{
    const QByteArray bytes = text.toUtf8();
    const auto size = size_t(bytes.size());
    return std::fwrite(bytes.constData(), 1, size, stream) == size && std::fflush(stream) == 0;
}

bool isTerminal(std::FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

bool takesEscapes(std::FILE *stream)
{
    return isTerminal(stream) && qgetenv("TERM") != "dumb";
}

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

} // namespace sandscope::cli
