#include "app/cli/output.h"

#include "app/cli/console.h"

namespace sandscope::cli {

PlainText plainText(const Invocation &invocation)
{
    return {wantsColour(), invocation.revealSecrets};
}

Disclosure disclosure(const Invocation &invocation)
{
    return invocation.revealSecrets ? Disclosure::Everything : Disclosure::Masked;
}

ExitStatus conclude(const QString &output, bool failed)
{
    return print(output) && !failed ? Done : Failed;
}

} // namespace sandscope::cli
