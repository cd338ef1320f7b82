#pragma once

#include <QString>

#include <string_view>

namespace sandscope {

/// An equal string that, if this thread keeps meeting it, shares its memory with the others. The
/// sandboxes of a fleet repeat most of each other's short strings.
QString interned(QStringView text);
QString interned(std::string_view utf8);

} // namespace sandscope
