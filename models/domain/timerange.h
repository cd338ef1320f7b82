#pragma once

#include "models/core/error.h"

#include <QDateTime>

namespace sandscope {

/// Both ends are included. An absent one sets no bound.
struct TimeRange
{
    QDateTime since;
    QDateTime until;

    bool operator==(const TimeRange &) const = default;
};

/// Each end is empty, a span back from `now` ("2h"), the latest such time of day ("02:00"), a date
/// or an ISO time. With no zone it is in the user's. As `until`, a date includes that day.
Result<TimeRange> parseTimeRange(const QString &since, const QString &until, const QDateTime &now);

/// In the user's zone, with the day unless that is today: "13:56", "yesterday 18:10", "12 Oct
/// 09:30".
QString recentTime(const QDateTime &time, const QDateTime &now);

} // namespace sandscope
