#pragma once

#include <QString>

namespace sandscope {

/// How many columns of a terminal `text` takes: two for 결, none for a combining accent.
qsizetype displayWidth(QStringView text);

/// `text` with spaces after it, up to a display width of `columns`.
QString padded(const QString &text, qsizetype columns);

} // namespace sandscope
