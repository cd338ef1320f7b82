#pragma once

#include "models/core/error.h"

#include <QByteArray>

namespace sandscope {

/// The JSON or YAML inside what somebody saved or pasted.
struct Payload
{
    QByteArray text;   ///< UTF-8, with line feeds.
    int firstLine = 1; ///< Its line in the original.
    bool isJson = false;
};

/// Takes off the encoding, colours, a Markdown fence, shell prompts and HTTP headers.
Result<Payload> unwrap(const QByteArray &bytes);

/// `error` with "Line 12: " in front.
Error atLine(qsizetype line, Error error);

} // namespace sandscope
