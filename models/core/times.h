#pragma once

#include <QDateTime>

#include <chrono>
#include <optional>
#include <string_view>

// Every QDateTime in the domain is in UTC, and an invalid one means "absent".
namespace sandscope {

/// Reads RFC 3339 and its neighbours: a space for the T, any fraction, Go's "+0000 UTC", and no
/// zone, which is taken as UTC. Go's zero time, in year 1, is absent.
QDateTime parseTime(std::string_view text);

/// Reads "90s", "10m", "1.5h", "2d" or "1w".
std::optional<std::chrono::seconds> parseDuration(const QString &text);

std::chrono::seconds elapsed(const QDateTime &from, const QDateTime &to);

/// "42 min", "5 h", "3 d".
QString spanText(std::chrono::seconds span);

/// "42 min ago" or "in 3 h". Empty when `time` is absent.
QString relativeTime(const QDateTime &time, const QDateTime &now);

/// The same for what has happened already. Clocks differ, so a time ahead of `now` is "just now".
QString timeAgo(const QDateTime &time, const QDateTime &now);

/// "3 h" until `deadline`, or "overdue".
QString timeLeft(const QDateTime &deadline, const QDateTime &now);

/// "2026-10-14T11:56:12Z".
QString isoTime(const QDateTime &time);

/// In the user's zone: "2026-10-14 13:56:12 CEST".
QString exactTime(const QDateTime &time);

/// In the user's zone: "13:56:12".
QString clockTime(const QDateTime &time);

} // namespace sandscope
