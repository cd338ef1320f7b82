#pragma once

#include "models/core/error.h"

#include <QByteArrayView>

namespace sandscope::json {

/// Where the value that begins `text` goes wrong, for a message: the parser does not say. It is 0
/// for a sound value, and the last byte for one that is cut off.
qsizetype faultOffset(QByteArrayView text);

/// What stands at such a place, as a sentence that quotes no value.
QString faultText(QByteArrayView rest);

/// `error` with "Line 12: " in front.
Error atLine(qsizetype line, Error error);

} // namespace sandscope::json
