#pragma once

#include "app/json/split.h"

#include <QByteArrayList>

namespace sandscope {

/// Takes off what an MCP server puts around a reply: the JSON-RPC message, the result of a tool,
/// and an object whose member "sandbox" or "sandboxes" is the answer.
/// The spans point into those of `objects`, or into strings that are added to `storage`.
Result<json::Spans> withoutEnvelopes(const json::Spans &objects, QByteArrayList &storage);

} // namespace sandscope
