#include "app/cli/console.h"

#include "app/cli/terminal.h"
#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/tr.h"

#include <cerrno>
#include <system_error>

namespace sandscope::cli {

bool print(const QString &text)
{
    // A reader such as `head` that has seen enough is no failure.
    if (writeText(stdout, text) || errno == EPIPE)
        return true;
    const QString reason = QString::fromStdString(std::generic_category().message(errno));
    complain(Tr::tr("The output could not be written: %1.").arg(reason));
    return false;
}

void complain(const QString &text)
{
    showProgress({});
    writeText(stderr, "sandscope: " + printable(text) + u'\n');
}

void showProgress(const QString &text)
{
    // A line that wraps could not be taken back.
    constexpr qsizetype Width = 76;
    if (takesEscapes(stderr))
        writeText(stderr, "\r\x1b[K" + clipped(oneLine(text), Width));
}

bool isOutputClosed()
{
    return std::ferror(stdout) != 0;
}

bool isInputATerminal()
{
    return isTerminal(stdin);
}

bool wantsColour()
{
    return takesEscapes(stdout) && qEnvironmentVariableIsEmpty("NO_COLOR");
}

} // namespace sandscope::cli
