#include "models/domain/timeline.h"

#include <algorithm>

namespace sandscope {

QList<Stretch> timelineOf(const ChangeList &history, Health current, bool isLive,
                          const QDateTime &now)
{
    if (!history.recordedFrom.isValid())
        return {};
    const QList<Change> &changes = history.changes;
    const auto first = std::ranges::find_if(changes, &Change::setsHealth);
    std::optional<Health> health = first == changes.end() ? current : first->before;
    QDateTime reached = history.omitted > 0 ? changes.first().time : history.recordedFrom;

    QList<Stretch> stretches;
    const auto extendTo = [&](const QDateTime &time, std::optional<Health> state) {
        if (time <= reached)
            return;
        if (!stretches.isEmpty() && stretches.last().health == state)
            stretches.last().to = time;
        else if (health || !stretches.isEmpty()) // It begins when the sandbox does.
            stretches.append({reached, time, state});
        reached = time;
    };
    for (const Change &change : changes) {
        extendTo(change.time, health);
        if (change.setsHealth())
            health = change.after;
        else if (change.kind == Change::Kind::Gap)
            extendTo(change.end.isValid() ? change.end : now, std::nullopt);
    }
    extendTo(isLive ? now : history.recordedTo, health);
    extendTo(now, std::nullopt);
    return stretches;
}

} // namespace sandscope
