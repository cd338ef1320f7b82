#include "app/cli/diagnosing.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "models/core/tr.h"
#include "models/report/diagnosisoutput.h"

namespace sandscope::cli {

Subject diagnosed(const Subject &subject, Diagnosis::Depth depth, Loader &loader)
{
    Diagnoses &diagnoses = loader.services().diagnoses;
    if (const std::optional<std::chrono::milliseconds> left = loader.waiter().timeLeft())
        diagnoses.setPatience(*left * 9 / 10);
    showProgress(Tr::tr("Reading the evidence…"));
    const Result<Subject> result = loader.waiter().await<Subject>(
        std::bind_front(&Diagnoses::diagnose, &diagnoses, subject, depth));
    showProgress({});
    if (!result)
        complain(result.error().message());
    return result.value_or(subject);
}

QString diagnosisOutput(const Subject &subject, const Invocation &invocation)
{
    if (invocation.output == u"json")
        return jsonText(diagnosisJson(subject, disclosure(invocation)));
    if (invocation.output == u"markdown")
        return shortReply(subject, dashboardUrl(subject));
    return plainText(invocation).diagnosis(*subject.entry);
}

} // namespace sandscope::cli
