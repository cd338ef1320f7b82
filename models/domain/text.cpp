#include "models/domain/text.h"

#include "models/domain/tr.h"

#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace sandscope {
namespace {

bool isUnprintable(QChar character)
{
    const char16_t code = character.unicode();
    if (code < 0x20)
        return code != u'\n' && code != u'\t';
    return (code >= 0x7f && code <= 0x9f) || (code >= 0x202a && code <= 0x202e)
           || (code >= 0x2066 && code <= 0x2069);
}

bool breaksLine(QChar character)
{
    return character == u'\n' || character == u'\t' || character == QChar::LineSeparator
           || character == QChar::ParagraphSeparator;
}

bool isPlainAscii(QChar character)
{
    return character >= u' ' && character <= u'~';
}

/// Each type of view has a table of its own.
template<typename View, typename Convert>
QString internedAs(View text, const Convert &convert)
{
    struct Slot
    {
        quint32 hash = 0;
        quint32 candidate = 0; ///< It must come twice in a row, or ids would push out the rest.
        QString text;
    };
    constexpr qsizetype Longest = 64;
    if (text.size() > Longest)
        return convert();
    thread_local std::array<Slot, 1024> table;
    const size_t hash = qHash(text);
    Slot &slot = table[hash % table.size()];
    const auto shortHash = quint32(hash / table.size());
    if (slot.hash == shortHash && slot.text == text)
        return slot.text;
    QString converted = convert();
    // Bytes equal their text only when they are ASCII. Others could never be found again.
    if (std::exchange(slot.candidate, shortHash) == shortHash && converted == text)
        slot = {.hash = shortHash, .text = converted};
    return converted;
}

} // namespace

QString counted(qint64 count, const QString &one, const QString &many)
{
    return (count == 1 ? one : many).arg(QLocale(QLocale::English).toString(count));
}

QString sandboxCount(qint64 count)
{
    return counted(count, Tr::tr("%1 sandbox"), Tr::tr("%1 sandboxes"));
}

QString byteCount(qint64 bytes)
{
    return QLocale(QLocale::English).formattedDataSize(bytes, bytes % 1024 == 0 ? 0 : 1);
}

QString interned(QStringView text)
{
    return internedAs(text, [text] { return text.toString(); });
}

QString interned(std::string_view utf8)
{
    const QLatin1StringView bytes(utf8.data(), qsizetype(utf8.size()));
    return internedAs(bytes, [bytes] { return QString::fromUtf8(bytes.data(), bytes.size()); });
}

QString joined(const QStringList &parts, const QString &separator)
{
    QString text;
    for (const QString &part : parts) {
        if (!text.isEmpty() && !part.isEmpty())
            text += separator;
        text += part;
    }
    return text;
}

QString sentence(const QString &text)
{
    const QString trimmed = text.trimmed();
    const bool complete = trimmed.isEmpty() || QStringView(u".!?…").contains(trimmed.back());
    return complete ? trimmed : trimmed + u'.';
}

QString clipped(QString text, qsizetype limit)
{
    if (text.size() <= limit)
        return text;
    const qsizetype end = limit - 1;
    return text.left(text.at(end).isLowSurrogate() ? end - 1 : end) + u'…';
}

QString printable(const QString &text)
{
    if (std::ranges::none_of(text, isUnprintable))
        return text;
    // ECMA-48: control sequences, operating system commands, and the short escapes.
    static const QRegularExpression escapes(
        R"((?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~])");
    QString clean = text;
    clean.remove(escapes);
    clean.removeIf(isUnprintable);
    return clean;
}

QString oneLine(QString text)
{
    if (std::ranges::all_of(std::as_const(text), isPlainAscii))
        return text;
    text = printable(text);
    std::ranges::replace_if(text, breaksLine, QChar(u' '));
    return text;
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace(u'\n', "<br>") + "</qt>";
}

QString shellQuoted(const QString &text)
{
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_@+:,./-]+\z)");
    if (plain.match(text).hasMatch())
        return text;
    // fish reads a backslash inside single quotes as an escape, so it goes outside them too.
    static const QRegularExpression special(R"((['\\]))");
    return u'\'' + oneLine(text).replace(special, R"('\\1')") + u'\'';
}

} // namespace sandscope
