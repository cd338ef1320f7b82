#include "app/services/watches/alert.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/tr.h"

#include <algorithm>

namespace sandscope {
namespace {

using Kind = Alert::Kind;

struct Wording
{
    const char *ofOne;
    const char *ofMany;
};

/// In the order of Alert::Kind.
constexpr std::array<Wording, 5> Wordings{
    {{QT_TR_NOOP("%1 is failing"), QT_TR_NOOP("%1 failing")},
     {QT_TR_NOOP("%1 is degraded"), QT_TR_NOOP("%1 degraded")},
     {QT_TR_NOOP("%1 is about to expire"), QT_TR_NOOP("%1 about to expire")},
     {QT_TR_NOOP("%1 is ready"), QT_TR_NOOP("%1 ready")},
     {QT_TR_NOOP("%1 is no longer listed"), QT_TR_NOOP("%1 no longer listed")}}};

const Finding *expiry(const Entry &entry)
{
    const auto found = std::ranges::find(entry.findings, QStringLiteral("expiring"), &Finding::id);
    return found == entry.findings.end() ? nullptr : &*found;
}

QString titleOf(const Alert &alert)
{
    return Tr::tr(Wordings.at(size_t(alert.kind)).ofOne).arg(alert.entry->sandbox->name);
}

QString causeOf(const Alert &alert)
{
    const Entry &entry = *alert.entry;
    if (alert.kind == Kind::Expiring && expiry(entry))
        return expiry(entry)->text();
    if (!alert.isBreak())
        return {};
    constexpr qsizetype LongestCause = 300;
    const bool isDiagnosed = entry.diagnosis && entry.diagnosis->cause;
    return clipped(oneLine(isDiagnosed ? entry.diagnosis->cause->text : entry.mainFindingText()),
                   LongestCause);
}

} // namespace

std::optional<Alert> alertFor(const Entry *before, const EntryPtr &after)
{
    if (!before || before->health != after->health) {
        if (after->health == Health::Ok)
            return Alert{Kind::Ready, after};
        if (after->health == Health::Failed)
            return Alert{Kind::Failing, after};
        if (after->health == Health::Degraded)
            return Alert{Kind::Degraded, after};
    }
    if (before && expiry(*after) && !expiry(*before))
        return Alert{Kind::Expiring, after};
    return std::nullopt;
}

Announcement announce(QList<Alert> alerts)
{
    std::ranges::stable_sort(alerts, {}, &Alert::kind);
    const Alert &worst = alerts.first();
    if (alerts.size() == 1)
        return {titleOf(worst), causeOf(worst), worst};

    QStringList counts;
    for (size_t kind = 0; kind < Wordings.size(); ++kind) {
        if (const auto count = std::ranges::count(alerts, Kind(kind), &Alert::kind); count > 0)
            counts << Tr::tr(Wordings.at(kind).ofMany).arg(count);
    }
    return {Tr::tr("%n watched sandbox(es) changed", nullptr, int(alerts.size())),
            joined({sentence(counts.join(u", ")), sentence(titleOf(worst)), causeOf(worst)}, " "),
            worst};
}

} // namespace sandscope
