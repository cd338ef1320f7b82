#include "models/core/times.h"

#include "models/core/tr.h"

#include <QRegularExpression>
#include <QTimeZone>

#include <algorithm>

using namespace std::chrono_literals;

namespace sandscope {
namespace {

/// Consumes a time stamp from left to right.
class TimeReader
{
public:
    explicit TimeReader(std::string_view text)
        : m_rest(text)
    {}

    bool atEnd() const { return m_rest.empty(); }
    bool atDigit() const { return !atEnd() && m_rest.front() >= '0' && m_rest.front() <= '9'; }

    bool skip(std::string_view oneOf)
    {
        if (atEnd() || oneOf.find(m_rest.front()) == std::string_view::npos)
            return false;
        m_rest.remove_prefix(1);
        return true;
    }

    /// The next `digits` digits, or -1.
    int number(int digits)
    {
        int value = 0;
        for (int i = 0; i < digits; ++i) {
            if (!atDigit())
                return -1;
            value = value * 10 + (m_rest.front() - '0');
            m_rest.remove_prefix(1);
        }
        return value;
    }

    int numberAfter(std::string_view separator) { return skip(separator) ? number(2) : -1; }

    int milliseconds()
    {
        int value = 0;
        if (skip(".,")) {
            for (int weight = 100; atDigit(); weight /= 10)
                value += weight * number(1);
        }
        return value;
    }

    std::optional<int> secondsAheadOfUtc()
    {
        skip(" ");
        if (atEnd() || m_rest == "Z" || m_rest == "z" || m_rest == "UTC")
            return 0;
        const int sign = m_rest.front() == '-' ? -1 : 1;
        const int hours = numberAfter("+-");
        skip(":");
        const int minutes = atDigit() ? number(2) : 0;
        if (hours < 0 || minutes < 0 || !(atEnd() || skip(" ")))
            return std::nullopt;
        return sign * (hours * 3600 + minutes * 60);
    }

private:
    std::string_view m_rest;
};

} // namespace

// QDateTime::fromString reads a time without a zone as local and accepts Go's zero time.
QDateTime parseTime(std::string_view text)
{
    TimeReader reader(text);
    const int year = reader.number(4);
    const int month = reader.numberAfter("-");
    const int day = reader.numberAfter("-");
    const int hour = reader.numberAfter("Tt ");
    const int minute = reader.numberAfter(":");
    const int second = reader.numberAfter(":");
    const QDate date(year, month, day);
    const QTime time(hour, minute, second, reader.milliseconds());
    const std::optional<int> offset = reader.secondsAheadOfUtc();
    if (year <= 1 || !date.isValid() || !time.isValid() || !offset)
        return {};
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    const QDateTime written(date, time, QTimeZone::UTC);
#else
    const QDateTime written(date, time, Qt::UTC);
#endif
    return *offset == 0 ? written : written.addSecs(-*offset);
}

std::optional<std::chrono::seconds> parseDuration(const QString &text)
{
    static const QRegularExpression piece(R"(\G\s*(\d{1,9}(?:\.\d+)?)\s*([a-z]+))");
    static const QList<std::pair<QStringList, int>> units{
        {{"s", "sec", "secs", "second", "seconds"}, 1},
        {{"m", "min", "mins", "minute", "minutes"}, 60},
        {{"h", "hr", "hrs", "hour", "hours"}, 3600},
        {{"d", "day", "days"}, 86400},
        {{"w", "wk", "wks", "week", "weeks"}, 7 * 86400},
        {{"mo", "month", "months"}, 30 * 86400},
        {{"y", "yr", "yrs", "year", "years"}, 365 * 86400}};
    constexpr double Longest = 1e15; // Its milliseconds still fit in 64 bits.
    const QString lower = text.toLower();
    double seconds = 0;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : piece.globalMatch(lower)) {
        const auto unit = std::ranges::find_if(
            units, [&match](const auto &any) { return any.first.contains(match.captured(2)); });
        if (unit == units.end())
            return std::nullopt;
        seconds += match.captured(1).toDouble() * unit->second;
        end = match.capturedEnd();
    }
    if (end == 0 || end != lower.size() || seconds > Longest)
        return std::nullopt;
    return std::chrono::seconds(qRound64(seconds));
}

std::chrono::seconds elapsed(const QDateTime &from, const QDateTime &to)
{
    return std::chrono::seconds((to.toMSecsSinceEpoch() - from.toMSecsSinceEpoch()) / 1000);
}

QString spanText(std::chrono::seconds span)
{
    span = std::max(span, 0s);
    if (span < 1min)
        return Tr::tr("%1 s").arg(QString::number(span.count()));
    if (span < 2h)
        return Tr::tr("%1 min").arg(QString::number(span / 1min));
    if (span < 48h)
        return Tr::tr("%1 h").arg(QString::number(span / 1h));
    return Tr::tr("%1 d").arg(QString::number(span / 24h));
}

QString relativeTime(const QDateTime &time, const QDateTime &now)
{
    if (!time.isValid())
        return {};
    const std::chrono::seconds span = elapsed(time, now);
    // The Date header has whole seconds, so a time that has just passed can look a second ahead.
    return span >= -1s ? Tr::tr("%1 ago").arg(spanText(span))
                       : Tr::tr("in %1").arg(spanText(-span));
}

QString timeAgo(const QDateTime &time, const QDateTime &now)
{
    return time.isValid() && time > now ? Tr::tr("just now") : relativeTime(time, now);
}

QString timeLeft(const QDateTime &deadline, const QDateTime &now)
{
    return deadline > now ? spanText(elapsed(now, deadline)) : Tr::tr("overdue");
}

QString isoTime(const QDateTime &time)
{
    return time.toUTC().toString(Qt::ISODate);
}

QString exactTime(const QDateTime &time)
{
    return time.toLocalTime().toString(u"yyyy-MM-dd HH:mm:ss t");
}

QString clockTime(const QDateTime &time)
{
    return time.toLocalTime().toString(u"HH:mm:ss");
}

} // namespace sandscope
