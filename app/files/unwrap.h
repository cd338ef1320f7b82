#pragma once

#include "models/core/error.h"

#include <QStringList>

namespace sandscope {

/// The JSON or YAML inside what somebody saved or pasted.
struct Payload
{
    QByteArray text;   ///< UTF-8, with line feeds.
    int firstLine = 1; ///< Its line in the original.
    bool isJson = false;
    QStringList warnings;
};

/// Takes off the encoding, colours, a Markdown fence, shell prompts and HTTP headers.
/// A dictionary that Python printed comes back as JSON.
Result<Payload> unwrap(const QByteArray &bytes);

} // namespace sandscope
