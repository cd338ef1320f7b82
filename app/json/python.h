#pragma once

#include <QString>

namespace sandscope::json {

/// What Python prints for a decoded reply, written as JSON on the same lines. Anything else in it
/// is left for the parser to refuse.
QString fromPython(const QString &printed);

} // namespace sandscope::json
