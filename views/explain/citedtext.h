#pragma once

#include "models/domain/explanation.h"

class QTextDocument;

// The answer of the user's own model, with its citations.
namespace sandscope {

/// The whole conversation as Markdown, with each citation of a line that does not exist marked.
QString conversationText(const Explanation &explanation);

/// Makes a link of each citation in `document` that has its line.
void linkCitations(QTextDocument &document, const QList<Evidence> &evidence, const QColor &colour);

/// The line that such a link leads to.
std::optional<Evidence> citedBy(const QUrl &link, const QList<Evidence> &evidence);

} // namespace sandscope
