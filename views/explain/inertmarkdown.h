#pragma once

#include <QTextDocument>
#include <QUrl>

#include <memory>

namespace sandscope {

/// Markdown that can do nothing: HTML stays text, an image becomes its address, and each link shows
/// its target. Null when the text is so large or so dense that laying it out would stall the
/// window.
std::unique_ptr<QTextDocument> inertMarkdown(const QString &markdown, const QFont &font);

/// Only these are ever opened.
bool isWebLink(const QUrl &url);

} // namespace sandscope
