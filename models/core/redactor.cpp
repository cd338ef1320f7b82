#include "models/core/redactor.h"

#include "models/core/encodings.h"
#include "models/core/printable.h"
#include "models/core/secretparts.h"
#include "models/core/stringfinder.h"

#include <QRegularExpression>

#include <algorithm>

namespace sandscope {
namespace {

constexpr qsizetype ShortestKey = 4;
/// Enough for a percent-encoded value in JSON, which other JSON quotes.
constexpr int DeepestEncoding = 3;

enum class SecretKind { Key, Id, Value };

bool fitsInName(QChar letter)
{
    return letter.isLetterOrNumber() || QStringView(u"-_./:@").contains(letter);
}

/// Whether a value may be no more than the name of something. Names seldom mix capitals, small
/// letters and digits, and a long value under a title such as API_TOKEN is what it says it is.
bool mayBeAName(QStringView value, const QString &title)
{
    constexpr qsizetype LongestWord = 11;
    static const QRegularExpression credential(R"((?:pass(?:word|wd)?|token|secret|key)\z)",
                                               QRegularExpression::CaseInsensitiveOption);
    const auto has = [value](QChar::Category category) {
        return std::ranges::any_of(value, [=](QChar any) { return any.category() == category; });
    };
    const bool isMixed = has(QChar::Letter_Uppercase) && has(QChar::Letter_Lowercase)
                         && has(QChar::Number_DecimalDigit);
    return !isMixed && !value.contains(u"://")
           && (value.size() <= LongestWord || !title.contains(credential));
}

} // namespace

/// Secrets that were added together. It never changes, so that copies can share it.
struct Redactor::Group
{
    Group(SecretKind ofKind, QStringList secrets, QStringList theirNames = {})
        : kind(ofKind)
        , names(std::move(theirNames))
        , finder(std::move(secrets),
                 kind == SecretKind::Id ? Qt::CaseInsensitive : Qt::CaseSensitive)
    {}

    SecretKind kind;
    QStringList names;
    StringFinder finder;
};

/// A stretch of text to hide.
struct Redactor::Cut
{
    qsizetype from = 0;
    qsizetype to = 0;
    const Group *group = nullptr;
    qsizetype index = 0;
};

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
    return withShortUuids(shown);
}

QString Redactor::withShortUuids(QString text)
{
    static const QRegularExpression uuid("([0-9a-f]{8})(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
                                         QRegularExpression::CaseInsensitiveOption);
    text = printable(text);
    return text.contains(u'-') ? text.replace(uuid, QStringLiteral("\\1…")) : text;
}

void Redactor::addKey(const QString &key)
{
    const auto isKeys = [](const auto &group) { return group->kind == SecretKind::Key; };
    const auto old = std::ranges::find_if(std::as_const(m_groups), isKeys);
    const QStringList keys = old == m_groups.cend() ? QStringList() : (*old)->finder.strings();
    if (key.size() < ShortestKey || keys.contains(key))
        return;
    m_groups.removeIf(isKeys);
    m_groups.append(std::make_shared<const Group>(SecretKind::Key, keys + QStringList{key}));
}

void Redactor::addIds(const QStringList &ids)
{
    QStringList longIds = ids;
    longIds.removeIf([](const QString &id) { return id.size() <= ShortIdLength; });
    if (!longIds.isEmpty())
        m_groups.append(std::make_shared<const Group>(SecretKind::Id, std::move(longIds)));
}

void Redactor::forgetIds()
{
    m_groups.removeIf([](const auto &group) { return group->kind == SecretKind::Id; });
}

void Redactor::addValues(const QList<SecretValue> &values)
{
    QStringList parts;
    QStringList names;
    for (const auto &[name, value] : values) {
        parts += secretParts(value);
        names.insert(names.size(), parts.size() - names.size(), name);
    }
    if (!parts.isEmpty()) {
        m_groups.append(
            std::make_shared<const Group>(SecretKind::Value, std::move(parts), std::move(names)));
    }
}

void Redactor::addSecrets(const QStringList &values)
{
    QList<SecretValue> nameless;
    for (const QString &value : values)
        nameless.append({{}, value});
    addValues(nameless);
}

QString Redactor::scrub(const QString &text) const
{
    return without(printable(text), false);
}

Error Redactor::scrub(Error error) const
{
    error.cause = scrub(error.cause);
    error.next = scrub(error.next);
    return error;
}

QString Redactor::scrubName(const QString &text) const
{
    constexpr qsizetype LongestName = 512;
    return without(printable(text),
                   text.size() <= LongestName && std::ranges::all_of(text, fitsInName));
}

// The text is decoded, and not the secrets encoded: no two programs escape the same letters.
QList<Redactor::Cut> Redactor::find(QStringView text, int depth, bool sparesWords) const
{
    // No encoding makes a secret shorter.
    qsizetype shortest = text.size() + 1;
    for (const auto &group : m_groups)
        shortest = std::min(shortest, group->finder.shortest());
    if (text.size() < shortest)
        return {};

    QList<Cut> cuts;
    for (const auto &group : m_groups) {
        const auto add = [&](qsizetype index, qsizetype end) {
            const QString &secret = group->finder.strings().at(index);
            if (sparesWords && group->kind == SecretKind::Value
                && mayBeAName(secret, group->names.at(index)))
                return;
            const qsizetype shown = group->kind == SecretKind::Id ? ShortIdLength : 0;
            cuts.append({end - secret.size() + shown, end, group.get(), index});
        };
        group->finder.find(text, std::cref(add));
    }
    if (depth == DeepestEncoding)
        return cuts;
    if (const std::optional<Unescaped> plain = unescaped(text)) {
        for (const Cut &cut : find(plain->text, depth + 1))
            cuts.append({plain->origins[cut.from], plain->origins[cut.to], cut.group, cut.index});
    }
    for (const QStringView run : base64Runs(text, shortest)) {
        const qsizetype from = run.data() - text.data();
        for (const QString &reading : base64Readings(run)) {
            if (const QList<Cut> inner = find(reading, depth + 1); !inner.isEmpty())
                cuts.append({from, from + run.size(), inner.first().group, inner.first().index});
        }
    }
    return cuts;
}

QString Redactor::standIn(const Cut &cut) const
{
    if (cut.group->kind == SecretKind::Id)
        return QStringLiteral("…");
    // The name is the server's text too, and could itself quote a secret.
    constexpr qsizetype LongestLabel = 80;
    const QString name = cut.group->names.value(cut.index);
    const bool isFit = !name.isEmpty() && name.size() <= LongestLabel
                       && std::ranges::all_of(name, fitsInName) && find(name, 0).isEmpty();
    return isFit ? u'‹' + name + u'›' : mask();
}

// All are found before any is replaced: replacing one would hide another that overlaps it.
QString Redactor::without(const QString &text, bool sparesWords) const
{
    if (m_revealing)
        return text;
    QList<Cut> cuts = find(text, 0, sparesWords);
    if (cuts.isEmpty())
        return text;
    std::ranges::stable_sort(cuts, {}, [](const Cut &cut) { return std::pair(cut.from, -cut.to); });
    QString result;
    qsizetype done = 0;
    for (const Cut &cut : std::as_const(cuts)) {
        if (cut.from >= done) {
            result += QStringView(text).sliced(done, cut.from - done);
            result += standIn(cut);
        }
        done = std::max(done, cut.to);
    }
    return result + text.sliced(done);
}

} // namespace sandscope
