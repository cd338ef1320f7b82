#pragma once

#include "models/domain/evidence.h"

#include <QHash>

namespace sandscope::gui {

/// The logs route gives snapshots that overlap. This picks what is new out of each.
class LogFollower
{
public:
    /// What to ask for next: empty at first, then a little before the latest line, so that a
    /// container whose lines come late loses none.
    QString since() const;

    /// `lines` are in the order of time.
    QList<LogLine> takeNew(const QList<LogLine> &lines);

private:
    /// The latest time of a container, and how many of its lines had that time.
    struct Mark
    {
        QDateTime time;
        qsizetype count = 0;
    };

    QList<LogLine> unseen(const QList<LogLine> &lines) const;

    QHash<QString, Mark> m_marks;
};

} // namespace sandscope::gui
