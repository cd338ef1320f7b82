#include "app/cli/explaincommand.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "app/cli/ownexplanation.h"
#include "app/cli/resolve.h"

namespace sandscope::cli {

ExitStatus runExplain(const Invocation &invocation, Loader &loader)
{
    const Subject subject = resolve(invocation, loader);
    if (!subject)
        return Failed;
    if (invocation.withOwnModel)
        return explainWithOwnModel(invocation, loader, subject);
    Explanations &explanations = loader.services().explanations;
    ExplanationPtr explanation = loader.workspace().savedExplanation(subject.source());
    bool failed = loader.hasFailed();
    if (explanations.canAsk(subject)) {
        const Result<Explanation> answer = loader.waiter().await<Explanation>(
            std::bind_front(&Explanations::fetch, &explanations, subject, invocation.mode));
        if (answer)
            explanation = std::make_shared<const Explanation>(*answer);
        else
            complain(answer.error().message());
        failed = failed || !answer;
    }

    if (invocation.output == u"json")
        return conclude(jsonText(explanationJson(*subject.entry, explanation.get())), failed);
    QString output = plainText(invocation).findings(*subject.entry);
    if (explanation)
        output += plainText(invocation).explanation(*explanation);
    else if (!explanations.canAsk(subject))
        output += u'\n' + noExplanationText(subject.source()) + u'\n';
    return conclude(output, failed);
}

} // namespace sandscope::cli
