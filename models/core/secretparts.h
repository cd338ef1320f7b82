#pragma once

#include <QStringList>

namespace sandscope {

/// A shorter value, such as "true" or "8080", would match ordinary words.
inline constexpr qsizetype ShortestSecret = 8;

/// `value` and what a program may quote of it: a line, the password of a URL, the token after
/// "Bearer", a string of its JSON, the value of a setting in its YAML.
QStringList secretParts(const QString &value);

} // namespace sandscope
