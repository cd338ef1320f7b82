#pragma once

#include <QStringList>

#include <string_view>

namespace sandscope {

/// `one` or `many`, as `count` requires, with the count in place of %1.
QString counted(qint64 count, const QString &one, const QString &many);
QString sandboxCount(qint64 count);
QString byteCount(qint64 bytes);

/// An equal string that, if this thread keeps meeting it, shares its memory with the others. The
/// sandboxes of a fleet repeat most of each other's short strings.
QString interned(QStringView text);
QString interned(std::string_view utf8);

/// The parts that are not empty, joined.
QString joined(const QStringList &parts, const QString &separator);

/// `text` trimmed and ending in a full stop, unless it is empty or already ends a sentence.
QString sentence(const QString &text);

/// At most `limit` characters of `text`, with an ellipsis where some were cut.
QString clipped(QString text, qsizetype limit);

/// `text` without terminal escape sequences, control characters and direction overrides.
/// Tabs and line feeds stay.
QString printable(const QString &text);

/// The same on one line.
QString oneLine(QString text);

/// `text` as a tooltip that shows it literally, and wraps. Empty for no text.
QString plainToolTip(const QString &text);

/// `text` as one word for a POSIX shell or fish.
QString shellQuoted(const QString &text);

} // namespace sandscope
