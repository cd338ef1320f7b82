#pragma once

#include "models/core/error.h"

#include <QByteArray>

namespace sandscope {

/// Each document of `yaml` as JSON, on the line where it began. The limits of size and nesting
/// apply to the result, so aliases cannot get around them. `firstLine` is for the messages.
Result<QByteArray> yamlToJson(const QByteArray &yaml, int firstLine = 1);

} // namespace sandscope
