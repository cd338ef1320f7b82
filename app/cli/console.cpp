#include "app/cli/console.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/tr.h"

#include <cerrno>
#include <cstdio>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace sandscope::cli {
namespace {

bool write(std::FILE *stream, const QString &text)
{
    const QByteArray bytes = text.toUtf8();
    const auto size = size_t(bytes.size());
    return std::fwrite(bytes.constData(), 1, size, stream) == size && std::fflush(stream) == 0;
}

} // namespace

bool print(const QString &text)
{
    // A reader such as `head` that has seen enough is no failure.
    if (write(stdout, text) || errno == EPIPE)
        return true;
    complain(Tr::tr("The output could not be written: %1.").arg(qt_error_string(errno)));
    return false;
}

void complain(const QString &text)
{
    showProgress({});
    write(stderr, "sandscope: " + printable(text) + u'\n');
}

void showProgress(const QString &text)
{
    // A line that wraps could not be taken back.
    constexpr qsizetype Width = 76;
    if (isatty(fileno(stderr)) != 0 && qgetenv("TERM") != "dumb")
        write(stderr, "\r\x1b[K" + clipped(oneLine(text), Width));
}

bool isOutputClosed()
{
    return std::ferror(stdout) != 0;
}

bool isInputATerminal()
{
    return isatty(fileno(stdin)) != 0;
}

bool wantsColour()
{
    return isatty(fileno(stdout)) != 0 && qEnvironmentVariableIsEmpty("NO_COLOR")
           && qgetenv("TERM") != "dumb";
}

} // namespace sandscope::cli
