#pragma once

#include "models/core/json.h"

#include <simdjson.h>

namespace sandscope::json {

/// The one place where text is parsed as JSON. The result lives in `parser`, until its next use.
simdjson::simdjson_result<simdjson::dom::element> parseWith(simdjson::dom::parser &parser,
                                                            QByteArrayView text);

} // namespace sandscope::json
