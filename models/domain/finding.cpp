#include "models/domain/finding.h"

#include "models/core/text.h"
#include "models/core/tr.h"

namespace sandscope {

QString Finding::title() const
{
    return filledIn(Tr::tr(rule->title, nullptr, count), arguments);
}

QString Finding::text() const
{
    const QString lead = filledIn(Tr::tr(rule->text, nullptr, count), arguments);
    return sentence(joined({lead, quote.trimmed()}, ": "));
}

QString Finding::next() const
{
    return filledIn(Tr::tr(rule->next, nullptr, count), arguments);
}

bool Finding::isAbout(const Part &part) const
{
    return partKey == part.key || std::string_view(rule->id) == "machine-down"
           || (rule->coversTunnels && part.hasTunnel());
}

QString severityId(Severity severity)
{
    if (severity == Severity::Error)
        return QStringLiteral("error");
    return severity == Severity::Warning ? QStringLiteral("warning") : QStringLiteral("info");
}

} // namespace sandscope
