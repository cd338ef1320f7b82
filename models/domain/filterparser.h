#pragma once

#include "models/domain/filter.h"

namespace sandscope {

struct ParsedFilter
{
    Filter filter;        ///< The terms that could be read.
    QStringList problems; ///< A sentence for each that could not.
};

/// Reads the language that docs/window.md describes.
ParsedFilter parseFilter(const QString &text);

/// The whole terms that could follow from the beginning of one, with values from `fleet`.
QStringList filterCompletions(const QString &beginning, const Fleet &fleet);

/// The name, routing key or id in a dashboard, preview or MCP URL. Empty when there is none.
QString sandboxInLink(const QString &link);

} // namespace sandscope
