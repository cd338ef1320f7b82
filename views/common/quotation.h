#pragma once

#include <QTextCursor>

namespace sandscope {

/// Selects the last line of `document` that `quotation` was taken from. Null when there is none.
/// A quotation may have been cut at an ellipsis, or have had a name put before it.
QTextCursor findQuotation(QTextDocument &document, const QString &quotation);

} // namespace sandscope
