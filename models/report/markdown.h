#pragma once

#include "models/domain/explanation.h"
#include "models/report/describe.h"
#include "models/report/table.h"

namespace sandscope {

/// Facts, findings, times and the explanation's text, for a chat or a ticket. The context
/// messages are never part of it. `explanation` may be null.
QString markdownReport(const Subject &subject, const DescribeOptions &options,
                       const Explanation *explanation, bool revealSecrets = false);

QString markdownTable(const Table &table);

} // namespace sandscope
