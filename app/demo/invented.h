#pragma once

#include <QString>

namespace sandscope::demo {

/// A value that looks like an id, and is the same for the same seed.
QString inventedUuid(const QString &seed);

} // namespace sandscope::demo
