#include "app/cli/historycommand.h"

#include "app/cli/console.h"
#include "app/cli/loader.h"
#include "app/cli/output.h"
#include "models/core/times.h"
#include "models/core/tr.h"
#include "models/report/changereport.h"

using namespace std::chrono_literals;

namespace sandscope::cli {
namespace {

QString outputOf(const Invocation &invocation, const QList<Change> &changes)
{
    if (invocation.output == u"json")
        return jsonText(changesJson(changes));
    return invocation.output == u"csv" ? csvText(changesTable(changes)) : changesText(changes);
}

/// No changes must not read as "all was well" for a time that nothing recorded.
void remarkOnCoverage(const ChangeList &list, const TimeRange &range, const QDateTime &now)
{
    if (!list.recordedFrom.isValid()) {
        complain(Tr::tr("Nothing is recorded. The window and \"sandscope watch\" record, except "
                        "for the demo."));
        return;
    }
    if (range.since.isValid() && range.since < list.recordedFrom)
        complain(Tr::tr("Nothing is recorded before %1.").arg(exactTime(list.recordedFrom)));
    if (elapsed(list.recordedTo, range.until.isValid() ? std::min(range.until, now) : now) > 3min)
        complain(Tr::tr("Nothing is recorded after %1.").arg(exactTime(list.recordedTo)));
}

} // namespace

ExitStatus runHistory(const Invocation &invocation, Clock &clock)
{
    const Result<TimeRange> range = parseTimeRange(invocation.since, invocation.until, clock.now());
    if (!range) {
        complain(range.error().message());
        return WrongUsage;
    }
    History history(clock, {});
    const History::Query query{
        .range = *range, .connection = invocation.connection, .name = invocation.operand};
    const Result<ChangeList> list =
        invocation.demo
            ? ChangeList()
            : Waiter(clock, invocation.timeout)
                  .await<ChangeList>(std::bind_front(&History::changes, &history, query));
    if (!list) {
        complain(list.error().message());
        return Failed;
    }
    const QString wanted =
        query.name.isEmpty() ? query.connection : Redactor::maskedUrl(query.name);
    const bool unknown = !list->recordedFrom.isValid() && !wanted.isEmpty() && !invocation.demo;
    if (unknown)
        complain(Tr::tr("\"%1\" was not found in the history.").arg(wanted));
    else
        remarkOnCoverage(*list, *range, clock.now());
    return conclude(outputOf(invocation, list->changes), unknown);
}

} // namespace sandscope::cli
