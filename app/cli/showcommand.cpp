#include "app/cli/showcommand.h"

#include "app/cli/output.h"
#include "app/cli/resolve.h"
#include "models/report/markdown.h"

namespace sandscope::cli {

ExitStatus runShow(const Invocation &invocation, Loader &loader)
{
    Subject subject = resolve(invocation, loader);
    if (!subject)
        return Failed;
    subject = withDetails(subject, loader);
    const DescribeOptions options = loader.services().describeOptions(subject);
    const ExplanationPtr saved = loader.workspace().savedExplanation(subject.source());

    QString output;
    if (invocation.output == u"json")
        output = jsonText(sandboxJson(subject, disclosure(invocation)));
    else if (invocation.output == u"markdown")
        output = markdownReport(subject, options, saved.get(), invocation.revealSecrets);
    else
        output = plainText(invocation).sandbox(subject, options);
    return conclude(output, loader.hasFailed());
}

} // namespace sandscope::cli
