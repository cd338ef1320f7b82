#include "models/core/interned.h"

#include <QHashFunctions>

#include <array>

namespace sandscope {
namespace {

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

QString interned(QStringView text)
{
    return internedAs(text, [text] { return text.toString(); });
}

QString interned(std::string_view utf8)
{
    const QLatin1StringView bytes(utf8.data(), qsizetype(utf8.size()));
    return internedAs(bytes, [bytes] { return QString::fromUtf8(bytes.data(), bytes.size()); });
}

} // namespace sandscope
