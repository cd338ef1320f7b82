#include "app/providers/credential.h"

#include "models/core/async.h"
#include "models/core/tr.h"

#include <QRegularExpression>

namespace sandscope {

FixedCredential::FixedCredential(Secret secret)
    : m_secret(std::move(secret))
{}

void FixedCredential::obtain(QObject *context, Callback<Secret> done)
{
    post(context, [done = std::move(done), secret = m_secret] { done(secret); });
}

QString pastedText(const QString &text)
{
    static const QRegularExpression wrapping(
        R"(\A[\s"'`“”‘’<\x{a0}\x{200b}\x{feff}]+|[\s"'`“”‘’>\x{a0}\x{200b}\x{feff}]+\z)");
    return QString(text).remove(wrapping);
}

Result<QString> pastedKey(const QString &text)
{
    static const QRegularExpression prefix(
        R"(\A(?:(?:authorization|[\w-]+-api-key):\s*|(?:export\s+)?\w+_API_KEY=["']?)?(?:bearer\s+)?)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression visibleAscii(R"(\A[!-~]+\z)");
    QString key = pastedText(pastedText(text).remove(prefix));
    if (key.isEmpty())
        return failure(Error::Kind::Local, Tr::tr("The API key is empty."));
    if (!key.contains(visibleAscii)) {
        return failure(Error::Kind::Local,
                       Tr::tr("The API key holds a space, a line break or an unusual character."),
                       Tr::tr("Copy it again, by itself."));
    }
    return key;
}

} // namespace sandscope
