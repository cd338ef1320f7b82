#include "models/diagnosis/findingcause.h"

#include "models/core/text.h"
#include "models/diagnosis/quote.h"

#include <algorithm>

namespace sandscope {

const Finding *mainProblem(const Entry &entry)
{
    const auto found = std::ranges::find_if(entry.findings, &Finding::isProblem);
    return found == entry.findings.end() ? nullptr : &*found;
}

Evidence statusEvidence(const Sandbox &sandbox)
{
    return {.text = quotedLine(joined({sandbox.reason, sandbox.message}, ": "))};
}

Cause causeOfFinding(const Entry &entry, const Finding &finding)
{
    const Sandbox &sandbox = *entry.sandbox;
    Cause cause{.id = finding.id(),
                .title = finding.title(),
                .text = finding.text(),
                .part = sandbox.parts.value(sandbox.indexOfPart(finding.partKey)).name,
                .partKey = finding.partKey,
                .next = finding.next(),
                .place = sandbox.place()};
    cause.signature = joined({cause.title, signatureOf(finding.quote, {sandbox.name})}, " ");
    return cause;
}

Diagnosis diagnoseStatus(const Entry &entry)
{
    const Finding *problem = mainProblem(entry);
    if (!problem)
        return {};
    return {.cause = causeOfFinding(entry, *problem),
            .evidence = {{.text = quotedLine(problem->text()), .partKey = problem->partKey}}};
}

} // namespace sandscope
