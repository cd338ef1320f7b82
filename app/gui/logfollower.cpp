#include "app/gui/logfollower.h"

#include "models/domain/times.h"

namespace sandscope::gui {

QString LogFollower::since() const
{
    constexpr int OverlapSeconds = 5;
    QDateTime latest;
    for (const Mark &mark : m_marks)
        latest = std::max(latest, mark.time);
    return isoTime(latest.addSecs(-OverlapSeconds));
}

QList<LogLine> LogFollower::takeNew(const QList<LogLine> &lines)
{
    QHash<QString, Mark> known = m_marks;
    QList<LogLine> fresh;
    for (const LogLine &line : lines) {
        Mark &old = known[line.container];
        if (line.time < old.time || (line.time == old.time && old.count-- > 0))
            continue;
        Mark &mark = m_marks[line.container];
        mark = {line.time, line.time == mark.time ? mark.count + 1 : 1};
        fresh.append(line);
    }
    return fresh;
}

} // namespace sandscope::gui
