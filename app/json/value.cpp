#include "app/json/value.h"

#include "app/json/split.h"
#include "models/core/interned.h"
#include "models/core/times.h"
#include "models/core/tr.h"

#include <QJsonDocument>

#include <simdjson.h>

#include <bit>

namespace sandscope::json {

using Element = simdjson::dom::element;

struct Access
{
    static Value wrap(Element element)
    {
        Value value;
        value.m_element = std::bit_cast<decltype(value.m_element)>(element);
        return value;
    }

    /// Nothing when the value is absent or is no T.
    template<typename T>
    static std::optional<T> as(const Value &value)
    {
        T result{};
        if (value.m_element.front() == 0
            || std::bit_cast<Element>(value.m_element).get(result) != simdjson::SUCCESS)
            return std::nullopt;
        return result;
    }

    static Element element(const Value &value) { return std::bit_cast<Element>(value.m_element); }
};

namespace {

/// Qt accepts more than simdjson does: lone surrogates, huge numbers and, once they have been
/// replaced, bytes that are not UTF-8.
Result<QByteArray> repaired(QByteArrayView text)
{
    const QByteArrayView start = skipSpace(text);
    if (!start.startsWith('{') && !start.startsWith('['))
        return failure(wrongShape(text));
    if (const Result<qsizetype> length = valueLength(start); !length)
        return failure(length.error());
    QJsonParseError error{};
    const auto document = QJsonDocument::fromJson(QString::fromUtf8(start).toUtf8(), &error);
    if (document.isNull()) {
        return failure(Error::Kind::Malformed,
                       Tr::tr("The JSON is damaged: %1.").arg(error.errorString()));
    }
    static const QRegularExpression loneSurrogate(R"((?<!\\)((?:\\\\)*)\\ud[89a-f]..)");
    return QString::fromUtf8(document.toJson(QJsonDocument::Compact))
        .replace(loneSurrogate, R"(\1\ufffd)")
        .toUtf8();
}

} // namespace

Result<void> Value::parse(QByteArrayView text, const std::function<void(Value)> &read)
{
    // A parser keeps its buffers. That suits the items of a list, but not one large document.
    constexpr qsizetype LargestKept = qsizetype(256) * 1024;
    thread_local simdjson::dom::parser kept;
    simdjson::dom::parser temporary;
    simdjson::dom::parser &parser = text.size() <= LargestKept ? kept : temporary;
    if (parser.max_depth() != DeepestNesting + 1
        && parser.allocate(size_t(text.size()), DeepestNesting + 1) != simdjson::SUCCESS)
        return failure(Error::Kind::TooLarge, Tr::tr("There is not enough memory."));

    Element root;
    if (text.isEmpty() || parser.parse(text.data(), size_t(text.size())).get(root) != 0) {
        const Result<QByteArray> clean = repaired(text);
        if (!clean)
            return failure(clean.error());
        if (parser.parse(clean->constData(), size_t(clean->size())).get(root) != 0)
            return failure(Error::Kind::Malformed, Tr::tr("The JSON is damaged."));
    }
    read(Access::wrap(root));
    return {};
}

Value Value::operator[](std::string_view key) const
{
    const auto object = Access::as<simdjson::dom::object>(*this);
    Element member;
    return object && object->at_key(key).get(member) == 0 ? Access::wrap(member) : Value();
}

bool Value::isPresent() const
{
    return m_element.front() != 0 && !Access::element(*this).is_null();
}

bool Value::isObject() const
{
    return isPresent() && Access::element(*this).is_object();
}

bool Value::isArray() const
{
    return isPresent() && Access::element(*this).is_array();
}

bool Value::isString() const
{
    return isPresent() && Access::element(*this).is_string();
}

QString Value::text() const
{
    if (const auto string = Access::as<std::string_view>(*this))
        return interned(*string);
    return !isPresent() || isObject() || isArray() ? QString() : anyText();
}

QString Value::anyText() const
{
    if (const auto string = Access::as<std::string_view>(*this))
        return interned(*string);
    return isPresent() ? interned(simdjson::minify(Access::element(*this))) : QString();
}

bool Value::flag() const
{
    return Access::as<bool>(*this).value_or(false);
}

std::optional<qint64> Value::integer() const
{
    if (const auto exact = Access::as<int64_t>(*this))
        return *exact;
    if (!isPresent())
        return std::nullopt;
    bool isNumber = false;
    const double number = text().toDouble(&isNumber);
    return isNumber && std::abs(number) < 1e18 ? std::optional(qint64(number)) : std::nullopt;
}

qint64 Value::count() const
{
    return std::clamp<qint64>(integer().value_or(0), 0, qint64(1) << 36);
}

QDateTime Value::time() const
{
    const auto string = Access::as<std::string_view>(*this);
    return string ? parseTime(*string) : QDateTime();
}

Value::Items Value::items() const
{
    Items items;
    if (const auto array = Access::as<simdjson::dom::array>(*this)) {
        items.reserve(qsizetype(array->size()));
        for (const Element item : *array)
            items.push_back(Access::wrap(item));
    }
    return items;
}

Value::Members Value::members() const
{
    Members members;
    if (const auto object = Access::as<simdjson::dom::object>(*this)) {
        members.reserve(qsizetype(object->size()));
        for (const simdjson::dom::key_value_pair member : *object)
            members.emplace_back(interned(member.key), Access::wrap(member.value));
    }
    return members;
}

} // namespace sandscope::json
