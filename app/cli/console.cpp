#include "app/cli/console.h"

#include "models/core/printable.h"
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
    write(stderr, "sandscope: " + printable(text) + u'\n');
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
