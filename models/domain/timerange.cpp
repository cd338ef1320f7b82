#include "models/domain/timerange.h"

#include "models/core/times.h"
#include "models/core/tr.h"

namespace sandscope {
namespace {

QTime timeOfDay(const QString &text)
{
    return QTime::fromString(text, text.count(u':') == 1 ? u"H:mm" : u"H:mm:ss");
}

QDate wholeDate(const QString &text)
{
    return QDate::fromString(text, u"yyyy-MM-dd");
}

QDateTime parseMoment(const QString &text, const QDateTime &now)
{
    if (const std::optional<std::chrono::seconds> span = parseDuration(text))
        return now.addSecs(-std::min<qint64>(span->count(), now.toSecsSinceEpoch()));
    if (const QTime time = timeOfDay(text); time.isValid()) {
        const QDate today = now.toLocalTime().date();
        return {QDateTime(today, time) > now ? today.addDays(-1) : today, time};
    }
    if (const QDate date = wholeDate(text); date.isValid())
        return date.startOfDay();
    return QDateTime::fromString(text, Qt::ISODateWithMs);
}

} // namespace

Result<TimeRange> parseTimeRange(const QString &since, const QString &until, const QDateTime &now)
{
    for (const QString &text : {since, until}) {
        if (!text.isEmpty() && !parseMoment(text, now).isValid()) {
            return failure(Error::Kind::BadRequest, Tr::tr("\"%1\" is not a time.").arg(text),
                           Tr::tr("Write it as 2h, 02:00, 2026-10-14 or 2026-10-14T02:00:00Z."));
        }
    }
    const QDateTime start = parseMoment(since, now);
    QDateTime end = parseMoment(until, now);
    if (wholeDate(until).isValid())
        end = wholeDate(until).endOfDay();
    else if (timeOfDay(until).isValid() && start.isValid() && end < start)
        end = end.addDays(1); // As for 02:00 to 03:00, asked at 02:30.
    // Times are shown in whole seconds, and one that is copied from there must include its change.
    if (end.isValid() && end.time().msec() == 0)
        end = end.addMSecs(999);
    if (start.isValid() && end.isValid() && end < start)
        return failure(Error::Kind::BadRequest, Tr::tr("The range ends before it begins."));
    return TimeRange{start.toUTC(), end.toUTC()};
}

QString recentTime(const QDateTime &time, const QDateTime &now)
{
    const QDateTime local = time.toLocalTime();
    const qint64 daysAgo = local.date().daysTo(now.toLocalTime().date());
    if (daysAgo == 1)
        return Tr::tr("yesterday %1").arg(local.toString(u"HH:mm"));
    return local.toString(daysAgo == 0 ? u"HH:mm" : u"d MMM HH:mm");
}

} // namespace sandscope
