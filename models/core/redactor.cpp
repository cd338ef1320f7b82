#include "models/core/redactor.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <algorithm>

namespace sandscope {
namespace {

/// Shorter values, such as "true" or "8080", would mask ordinary words.
constexpr qsizetype ShortestSecret = 8;
constexpr qsizetype ShortestKey = 4;
constexpr qsizetype UuidLength = 36;

const QRegularExpression &uuidPattern()
{
    static const QRegularExpression pattern("[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
                                            QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

QString shortened(const QString &id)
{
    return id.left(Redactor::ShortIdLength) + u'…';
}

/// A stretch of text to hide.
struct Cut
{
    qsizetype from = 0;
    qsizetype to = 0;
    bool isRestOfId = false;
};

void findSecret(const QString &text, const QString &secret, QList<Cut> &cuts)
{
    // Looking for single characters is several times faster, and nearly always settles it.
    if (text.size() < secret.size() || !text.contains(secret.back())
        || !text.contains(secret.at(secret.size() / 2)))
        return;
    for (qsizetype at = 0; (at = text.indexOf(secret, at)) >= 0; ++at) {
        if (!cuts.isEmpty() && cuts.last().from <= at && at < cuts.last().to)
            cuts.last().to = std::max(cuts.last().to, at + secret.size());
        else
            cuts.append({at, at + secret.size()});
    }
}

QString withCuts(const QString &text, QList<Cut> cuts)
{
    std::ranges::stable_sort(cuts, {}, &Cut::from);
    QString result;
    qsizetype done = 0;
    for (const Cut &cut : std::as_const(cuts)) {
        if (cut.from >= done) {
            result += QStringView(text).sliced(done, cut.from - done);
            result += cut.isRestOfId ? QStringLiteral("…") : Redactor::mask();
        }
        done = std::max(done, cut.to);
    }
    return result + text.sliced(done);
}

bool isOneOf(const QString &key, std::initializer_list<QStringView> names)
{
    return std::ranges::find(names, QStringView(key)) != names.end();
}

bool isSecretPlace(const QString &parent, const QString &key)
{
    return isOneOf(key, {u"auth_data", u"metadata", u"params"})
           || (key == u"value" && isOneOf(parent, {u"env", u"files", u"patch", u"args"}));
}

/// Where a value is wrongly typed, its `value` member cannot be told from the rest.
bool holdsSecretsWhenMalformed(const QString &key)
{
    return isOneOf(key, {u"env", u"files", u"patch", u"args"});
}

bool isIdentifier(const QString &key)
{
    return isOneOf(key, {u"name", u"namespace", u"kind", u"cluster", u"container", u"routingKey",
                         u"server_name", u"benchmark", u"status"});
}

} // namespace

QString Redactor::mask()
{
    return QStringLiteral("••••••••");
}

Redactor Redactor::revealing()
{
    Redactor redactor;
    redactor.m_revealing = true;
    return redactor;
}

QString Redactor::maskedUrl(const QString &url)
{
    // By pattern, because QUrl gives nothing back for a URL that it finds invalid.
    static const QRegularExpression userInfo("^([^/]*//)?[^/?#]*@");
    static const QRegularExpression query("[?#].*", QRegularExpression::DotMatchesEverythingOption);
    QString shown = url;
    shown.replace(query, u'?' + mask());
    shown.replace(userInfo, "\\1" + mask() + u'@');
    for (const QRegularExpressionMatch &match : uuidPattern().globalMatch(QString(shown)))
        shown.replace(match.captured(), shortened(match.captured()));
    return shown;
}

void Redactor::addKey(const QString &key)
{
    if (key.size() >= ShortestKey && !m_keys.contains(key))
        m_keys.append(key);
}

void Redactor::addId(const QString &id)
{
    // Inserting what is there already would copy a set that is shared.
    if (m_uuids.contains(id))
        return;
    if (id.size() == UuidLength && uuidPattern().match(id).hasMatch())
        m_uuids.insert(id.toLower());
    else if (id.size() > ShortIdLength && !m_otherIds.contains(id))
        m_otherIds.append(id);
}

void Redactor::forgetIds()
{
    m_uuids.clear();
    m_otherIds.clear();
}

void Redactor::addSecrets(const QStringList &values, const QString &id)
{
    // Not through addId(): a decoder copies the redactor for each sandbox of a long list.
    if (id.size() > ShortIdLength)
        m_otherIds.append(id);
    m_values.reserve(m_values.size() + values.size());
    for (const QString &secret : values)
        addValue(secret);
}

void Redactor::addValue(const QString &value)
{
    if (value.size() < ShortestSecret)
        return;
    m_values.append(value);
    // A log shows a value line by line, and a context quotes it as JSON.
    const auto isEscaped = [](QChar c) { return c < u' ' || c == u'"' || c == u'\\'; };
    if (std::ranges::none_of(value, isEscaped))
        return;
    const QByteArray quoted = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    m_values.append(QString::fromUtf8(quoted.sliced(2, quoted.size() - 4)));
    for (const QString &line : value.split(u'\n')) {
        if (line.size() < value.size() && line.trimmed().size() >= ShortestSecret)
            m_values.append(line.trimmed());
    }
}

QString Redactor::scrubName(QString text) const
{
    return without(std::move(text), {});
}

QString Redactor::scrub(QString text) const
{
    return without(std::move(text), m_values);
}

// All are found before any is replaced: replacing one would hide another that overlaps it.
QString Redactor::without(QString text, const QStringList &values) const
{
    if (m_revealing)
        return text;
    QList<Cut> cuts;
    for (const QString &secret : values)
        findSecret(text, secret, cuts);
    for (const QString &secret : m_keys)
        findSecret(text, secret, cuts);
    for (const QString &id : m_otherIds) {
        for (qsizetype at = 0; (at = text.indexOf(id, at, Qt::CaseInsensitive)) >= 0; ++at)
            cuts.append({at + ShortIdLength, at + id.size(), true});
    }
    if (!m_uuids.isEmpty() && text.size() >= UuidLength) {
        for (const QRegularExpressionMatch &match : uuidPattern().globalMatch(text)) {
            if (m_uuids.contains(match.captured().toLower()))
                cuts.append({match.capturedStart() + ShortIdLength, match.capturedEnd(), true});
        }
    }
    return cuts.isEmpty() ? text : withCuts(text, std::move(cuts));
}

Error Redactor::scrub(Error error) const
{
    error.cause = scrub(error.cause);
    error.next = scrub(error.next);
    return error;
}

QJsonValue Redactor::hidden(const QJsonValue &value) const
{
    if (value.isObject()) {
        QJsonObject object = value.toObject();
        for (QJsonValueRef member : object)
            member = hidden(member);
        return object;
    }
    if (value.isArray()) {
        QJsonArray array = value.toArray();
        for (QJsonValueRef item : array)
            item = hidden(item);
        return array;
    }
    return value.isNull() ? value : mask();
}

QJsonValue Redactor::masked(const QJsonValue &value, const QString &parent,
                            const QString &key) const
{
    if (isSecretPlace(parent, key) && parent != u"labels")
        return hidden(value);
    if (value.isObject()) {
        QJsonObject object = value.toObject();
        const bool isMap = holdsSecretsWhenMalformed(key) && !object.contains(u"value")
                           && !object.contains(u"name") && !object.contains(u"path")
                           && !object.contains(u"type");
        if (isMap)
            return hidden(value);
        for (auto member = object.begin(); member != object.end(); ++member)
            *member = masked(*member, key, member.key());
        return object;
    }
    if (value.isArray()) {
        QJsonArray array = value.toArray();
        for (QJsonValueRef item : array)
            item = masked(item, parent, key);
        return array;
    }
    if (!value.isString())
        return value;
    if (holdsSecretsWhenMalformed(key) && !isOneOf(parent, {u"labels", u"tags"}))
        return mask();
    if (isOneOf(key, {u"mcp_server_url", u"server_url"}) || parent == u"server_urls")
        return scrub(maskedUrl(value.toString()));
    return isIdentifier(key) ? scrubName(value.toString()) : scrub(value.toString());
}

QString Redactor::maskedJson(const QByteArray &json) const
{
    // The round trip replaces bytes that are not UTF-8, which would fail the whole document.
    const QJsonDocument document = QJsonDocument::fromJson(QString::fromUtf8(json).toUtf8());
    QJsonValue root = document.isArray() ? QJsonValue(document.array()) : document.object();
    if (!m_revealing)
        root = masked(root, {}, {});
    const QJsonDocument result =
        root.isArray() ? QJsonDocument(root.toArray()) : QJsonDocument(root.toObject());
    return QString::fromUtf8(result.toJson()).trimmed();
}

} // namespace sandscope
