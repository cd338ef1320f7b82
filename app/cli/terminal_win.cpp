#include "app/cli/terminal.h"

#include <QWinEventNotifier>

#include <atomic>
#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>

namespace sandscope::cli {
namespace {

HANDLE handleOf(std::FILE *stream)
{
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

} // namespace

// In text mode, CSV's line ends would gain a second CR, and input would end at the byte 0x1a.
void prepareStreams()
{
    for (std::FILE *stream : {stdin, stdout, stderr}) {
        if (!isTerminal(stream))
            _setmode(_fileno(stream), _O_BINARY);
    }
    // Without a console, Qt would hand the lines of --verbose to the debugger.
    qputenv("QT_FORCE_STDERR_LOGGING", "1");
}

bool writeText(std::FILE *stream, const QString &text)
{
    // A console would read bytes in its own code page, which is seldom UTF-8.
    if (isTerminal(stream))
        return WriteConsoleW(handleOf(stream), text.utf16(), DWORD(text.size()), nullptr, nullptr);

    const QByteArray bytes = text.toUtf8();
    const auto size = size_t(bytes.size());
    if (std::fwrite(bytes.constData(), 1, size, stream) == size && std::fflush(stream) == 0)
        return true;
    // The C runtime calls a closed pipe an invalid argument.
    if (GetFileType(handleOf(stream)) == FILE_TYPE_PIPE)
        errno = EPIPE;
    return false;
}

// _isatty() would also say yes to NUL.
bool isTerminal(std::FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode);
}

bool takesEscapes(std::FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode)
           && SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void onStopSignal(QObject *context, const std::function<void()> &stop)
{
    // Windows calls the handler on a thread of its own.
    static const HANDLE asked = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    static std::atomic_flag wasAsked;
    QObject::connect(new QWinEventNotifier(asked, context), &QWinEventNotifier::activated, context,
                     stop);
    const auto handle = [](DWORD /*event*/) -> BOOL {
        return !wasAsked.test_and_set() && SetEvent(asked);
    };
    SetConsoleCtrlHandler(handle, TRUE);
}

} // namespace sandscope::cli
