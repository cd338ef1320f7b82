#include "app/gui/logfollower.h"

#include "models/core/times.h"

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
    // The first reply is the long one, and all of it is new.
    QList<LogLine> fresh = m_marks.isEmpty() ? lines : unseen(lines);
    for (const LogLine &line : std::as_const(fresh)) {
        Mark &mark = m_marks[line.container];
        mark = {line.time, line.time == mark.time ? mark.count + 1 : 1};
    }
    return fresh;
}

QList<LogLine> LogFollower::unseen(const QList<LogLine> &lines) const
{
    QHash<QString, Mark> known = m_marks;
    QList<LogLine> fresh;
    for (const LogLine &line : lines) {
        Mark &old = known[line.container];
        if (line.time > old.time || (line.time == old.time && old.count-- <= 0))
            fresh.append(line);
    }
    return fresh;
}

} // namespace sandscope::gui
