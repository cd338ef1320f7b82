#include "models/core/secretshapes.h"

#include "models/core/redactor.h"

#include <QRegularExpression>

namespace sandscope {
namespace {

// What stands before \K stays in the text. Each pattern starts at a fixed word or at the edge of a
// word, which keeps the cost linear.
QStringList patterns()
{
    // After a colon these are no secret, and may well be the cause: the name of a variable, as in
    // "missing secret: S3_KEY", or the next link of an error, as in "token: x509: bad certificate".
    const QString noValue =
        R"((?-i:[A-Z][A-Z\d]*+(?:_[A-Z\d]++)++(?![^\s,.]))|[a-z\d]{2,8}+: )"
        R"(|(?:authentication|authorization|cannot|invalid|missing|must|permission)"
        R"(|required|unauthenticated|unexpected)\b)";
    return {
        // A private key, whole. Without its end, as far as it looks like one.
        QString(
            R"(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,8}-----)"
            R"((?:(?:[^-]++|-(?!----))*+-----END [A-Z ]{0,50}-----|(?:[\s\\n]*+[\w+/=]{16,}+)*+))"),
        // The lines of a key whose beginning is not in the text.
        R"((?m)^(?:\h*+[A-Za-z0-9+/]{60,8192}+=*+(?:\n|$))++(?:[A-Za-z0-9+/=]*+\n(?=-----END))?)",
        R"((?<![\w-])eyJ[\w-]{6,}+\.[\w-]{6,}+\.[\w-]*+)",
        R"(\b(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b)",
        QString(
            R"((?<![\w-])(?:AIza|ya29\.|GOCSPX-|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-)"
            R"(|[sr]k_(?:live|test)_|whsec_|sk-|npm_|hf_|pypi-|hvs\.|SG\.)[\w.-]{16,}+)"),
        R"((?i)\bBearer(?: |%20)++\K(?=[\w.~+/-]{0,40}[\d_.-]\w|[\w.~+/-]{16})[\w.~+/-]{6,}+=*+)",
        R"((?i)\bauthorization\\?["']?\s?[:=]\s?\\?["'\[]?(?:basic|token|bearer) \K[\w.~+/=-]++)",
        R"(://[^\s/:@]{0,200}+:\K[^\s/]{1,400}(?=@))",
        // The password in a data source name of Go's MySQL driver.
        R"((?<![\w.-])[\w.-]{1,100}+:\K[^\s@]{1,200}+(?=@(?:tcp|unix)\())",
        R"(hooks\.slack\.com/(?:services|workflows)/\K[\w/]++)",
        R"((?i)[?&](?:sig|[\w-]{0,12}signature|key)=\K[^\s&"']++)",
        // A value under a telling name.
        R"((?i)(?:passw(?:or)?d|pwd|[_-]pass|(?:api|access|account|private|secret)[_-]?key)"
        R"(|secret|token)\\?["']?(?: ?= ?|: {0,40}+(?!)"
            + noValue
            + R"()(?:(?<=password: )|(?=\\?["']|[^\s"']{0,40}\d|[^\s"']{14}))))"
              R"((?:\\?"\K[^"\\\n‹]{4,}+|'\K[^'\n‹]{4,}+|\K[^\s"'\\,;&<‹]{4,}+))",
    };
}

QList<QRegularExpression> shapes()
{
    QList<QRegularExpression> expressions;
    for (const QString &pattern : patterns())
        expressions.append(QRegularExpression(pattern));
    return expressions;
}

QString masked(const QString &text, const QRegularExpression &shape)
{
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : shape.globalMatch(text)) {
        result += QStringView(text).sliced(done, match.capturedStart() - done);
        result += Redactor::mask() + QString(match.capturedView().count(u'\n'), u'\n');
        done = match.capturedEnd();
    }
    return result.append(QStringView(text).sliced(done));
}

} // namespace

QString maskSecretShapes(QString text)
{
    static const QList<QRegularExpression> all = shapes();
    static const QRegularExpression any("(?:" + patterns().join(u")|(?:") + u')');
    // A pattern matches nothing at all in a text with half a surrogate pair.
    if (!text.isValidUtf16())
        text = QString::fromUtf8(text.toUtf8());
    // Nearly every line of a log has none, which one search tells.
    if (!text.contains(any))
        return text;
    for (const QRegularExpression &shape : all)
        text = masked(text, shape);
    return text;
}

QString scrubOutput(const QString &text, const Redactor &redactor)
{
    const QString scrubbed = redactor.scrub(text);
    return redactor.isRevealing() ? scrubbed : maskSecretShapes(scrubbed);
}

} // namespace sandscope
