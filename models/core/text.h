#pragma once

#include <QStringList>

// Small steps in putting sentences together.

namespace sandscope {

QString sandboxCount(qint64 count);
QString byteCount(qint64 bytes);

/// The parts that are not empty, joined.
QString joined(const QStringList &parts, const QString &separator);

/// `form` with %1 to %9 replaced. Unlike QString::arg(), it need not use every argument.
QString filledIn(const QString &form, const QStringList &arguments);

/// `text` trimmed and ending in a full stop, unless it is empty or already ends a sentence.
QString sentence(const QString &text);

/// At most `limit` characters of `text`, with an ellipsis where some were cut.
QString clipped(QString text, qsizetype limit);

} // namespace sandscope
