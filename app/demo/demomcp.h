#pragma once

#include "app/demo/httpserver.h"

namespace sandscope::demo {

/// Answers as a stateless MCP server of that name would, in the manner of Klavis's own.
void answerMcp(HttpCall &call, const QString &server, bool inError);

} // namespace sandscope::demo
