#include "app/cli/probecommand.h"

#include "app/cli/console.h"
#include "app/cli/loader.h"
#include "app/connections/pasted.h"
#include "app/mcp/probe.h"
#include "models/core/tr.h"
#include "models/report/jsonoutput.h"
#include "models/report/plaintext.h"

#include <QFile>

namespace sandscope::cli {

ExitStatus runProbe(const Invocation &invocation, Clock &clock)
{
    QString address = invocation.operand;
    if (QFile input; address == u"-" && input.open(stdin, QIODevice::ReadOnly))
        address = QString::fromUtf8(input.readLine(MiB));
    const QUrl url(pastedText(address));
    if (!url.isValid() || url.host().isEmpty() || !isWebScheme(url)) {
        complain(Tr::tr("probe needs a URL that begins with https://."));
        return WrongUsage;
    }
    Waiter waiter(clock, invocation.timeout);
    const Result<Probe> result = waiter.await<Probe>([&](QObject *context, const auto &done) {
        mcp::probe({.url = url}, clock, context, done);
    });
    if (!result) {
        complain(result.error().message());
        return Failed;
    }
    if (!result->answered())
        complain(result->summary() + ". " + result->detail);
    const bool printed =
        print(invocation.output == u"json" ? jsonText(probeJson(*result))
                                           : PlainText(wantsColour(), false).probe(*result));
    return printed && result->answered() ? Done : Failed;
}

} // namespace sandscope::cli
