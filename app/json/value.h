#pragma once

#include "models/core/error.h"

#include <QDateTime>
#include <QVarLengthArray>

#include <array>
#include <string_view>

namespace sandscope::json {

/// A place in a parsed document. Whatever is absent, null or of another type reads as empty, so a
/// decoder can follow any path without a check.
class Value
{
public:
    using Member = std::pair<QString, Value>;
    using Items = QVarLengthArray<Value, 8>;
    using Members = QVarLengthArray<Member, 8>;

    /// Parses `text` and calls `read` with its root, which is valid only during that call.
    /// `read` must not parse another document.
    static Result<void> parse(QByteArrayView text, const std::function<void(Value)> &read);

    Value operator[](std::string_view key) const;

    bool isPresent() const; ///< Neither absent nor null.
    bool isObject() const;
    bool isArray() const;
    bool isString() const;

    /// A string as it is, a number or a boolean as written.
    QString text() const;
    /// The same, but an object or an array as JSON.
    QString anyText() const;
    bool flag() const;
    std::optional<qint64> integer() const;
    /// Never negative, and small enough to add up.
    qint64 count() const;
    QDateTime time() const;
    Items items() const;
    Members members() const;

private:
    friend struct Access;

    /// A simdjson element, all zero when absent. Opaque, to keep that large header in one file.
    std::array<quintptr, 2> m_element{};
};

/// Decodes `text` with `decoder`, a function from a Value to a Result.
template<typename Decoder>
auto decode(QByteArrayView text, const Decoder &decoder)
{
    std::optional<std::invoke_result_t<Decoder, Value>> decoded;
    const Result<void> parsed = Value::parse(text, [&](Value root) { decoded = decoder(root); });
    return parsed.and_then([&] { return std::move(*decoded); });
}

} // namespace sandscope::json
