#include "models/domain/headline.h"

#include "models/core/tr.h"

#include <algorithm>

namespace sandscope {
namespace {

/// A hosted sandbox is its one server, so whatever concerns one concerns the other.
bool isWhole(const Entry &entry, const Part *part)
{
    return !part || entry.sandbox->hosted;
}

const Cause *causeIn(const Entry &entry, const Part *part)
{
    const Cause *cause = causeOf(entry);
    return cause && (isWhole(entry, part) || cause->partKey == part->key) ? cause : nullptr;
}

} // namespace

const Cause *causeOf(const Entry &entry)
{
    const bool known = entry.diagnosis && entry.diagnosis->cause && entry.isProblem();
    return known ? &*entry.diagnosis->cause : nullptr;
}

const Finding *headlineFinding(const Entry &entry, const Part *part)
{
    const auto found = std::ranges::find_if(entry.findings, [&](const Finding &finding) {
        return (isWhole(entry, part) || finding.isAbout(*part))
               && (finding.isProblem()
                   || (entry.health != Health::Starting && finding.id() != u"probe-answered"));
    });
    return found == entry.findings.end() ? nullptr : &*found;
}

Headline headlineOf(const Entry &entry, const Part *part)
{
    if (const Cause *cause = causeIn(entry, part))
        return {cause->title, true};
    const Finding *finding = headlineFinding(entry, part);
    if (!finding)
        return {};
    if (!part && entry.diagnosis && finding->id() == u"not-ready") {
        const bool allRead = entry.diagnosis->depth == Diagnosis::Depth::Full;
        return {allRead ? Tr::tr("No cause found") : Tr::tr("Not diagnosed yet")};
    }
    return {finding->text(), finding->isProblem()};
}

QStringList headlineDetails(const Entry &entry, const Part *part)
{
    if (const Cause *cause = causeIn(entry, part))
        return {cause->text, cause->next};
    const Finding *finding = headlineFinding(entry, part);
    return finding ? QStringList{finding->text(), finding->next()} : QStringList();
}

} // namespace sandscope
