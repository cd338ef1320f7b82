#include "app/llm/modelconfig.h"

#include "app/net/networkerrors.h"
#include "models/core/redactor.h"
#include "models/core/tr.h"

#include <QRegularExpression>

namespace sandscope::llm {
namespace {

Result<void> checkPlainHttp(const ModelConfig &config)
{
    if (config.hasSecrets()) {
        return failure(Error::Kind::Refused,
                       Tr::tr("Nothing was sent to %1: a key or a header never travels over plain "
                              "HTTP beyond loopback.")
                           .arg(config.host()),
                       Tr::tr("Use an https:// address."));
    }
    if (!config.allowPlainHttp) {
        return failure(
            Error::Kind::Refused,
            Tr::tr("Nothing was sent to %1: over plain HTTP, others on the network can read it.")
                .arg(config.host()),
            Tr::tr("Use an https:// address, or allow plain HTTP in the model's settings."));
    }
    return {};
}

} // namespace

QString ModelConfig::host() const
{
    return hostAndPort(QUrl(url));
}

Result<void> ModelConfig::check() const
{
    const QUrl address(url, QUrl::StrictMode);
    if (!address.isValid() || !isWebScheme(address) || address.host().isEmpty()) {
        return failure(Error::Kind::Local, Tr::tr("The model's address is not an HTTP address."),
                       Tr::tr("Write it as in http://localhost:8080/v1."));
    }
    if (!address.userInfo().isEmpty() || address.hasQuery() || address.hasFragment()) {
        return failure(Error::Kind::Local,
                       Tr::tr("The model's address holds a login, a query or a fragment."),
                       Tr::tr("Give the base alone, and the key by itself."));
    }
    if (Result<void> size = checkContextSize(contextTokens); !size)
        return size;
    if (const Result<Headers> all = requestHeaders(); !all)
        return failure(all.error());
    return address.scheme() == u"http" && !isLoopback(address) ? checkPlainHttp(*this)
                                                               : Result<void>();
}

Result<void> ModelConfig::checkMasked() const
{
    ModelConfig filled = *this;
    filled.key.replace(Redactor::mask(), "secret");
    filled.headers.replace(Redactor::mask(), "secret");
    return filled.check();
}

Result<Headers> ModelConfig::requestHeaders() const
{
    static const QRegularExpression keyForm(R"(\A[!-~]*\z)");
    static const QRegularExpression headerForm(R"(\A\s*([\w-]+)\s*:\s*([!-~][ -~]*?)\s*\z)");
    static const QStringList ours{"host", "connection", "content-length", "content-type",
                                  "transfer-encoding"};
    if (!keyForm.match(key).hasMatch()) {
        return failure(Error::Kind::Local,
                       Tr::tr("The model's key holds a space or a character that no key has."));
    }
    Headers all;
    if (!key.isEmpty())
        all.insert("authorization", "Bearer " + key.toLatin1());
    const QStringList lines = headers.split(u'\n');
    for (qsizetype i = 0; i < lines.size(); ++i) {
        if (lines.at(i).trimmed().isEmpty())
            continue;
        const QRegularExpressionMatch match = headerForm.match(lines.at(i));
        const QString name = match.captured(1).toLower();
        if (!match.hasMatch()) {
            return failure(
                Error::Kind::Local,
                Tr::tr("Line %1 of the headers is not of the form \"Name: value\".").arg(i + 1));
        }
        if (ours.contains(name) || all.contains(name.toLatin1()))
            return failure(Error::Kind::Local, Tr::tr("The header %1 is set already.").arg(name));
        all.insert(name.toLatin1(), match.captured(2).toLatin1());
    }
    return all;
}

Result<void> checkContextSize(int tokens)
{
    if (tokens < SmallestContext || tokens > LargestContext) {
        return failure(Error::Kind::Local,
                       Tr::tr("The size of the model's context must be from %1 to %2 tokens.")
                           .arg(SmallestContext)
                           .arg(LargestContext));
    }
    return {};
}

QString baseUrl(const QString &typed)
{
    static const QRegularExpression tail(R"((/chat/completions)?/?\z)");
    return typed.trimmed().remove(tail);
}

} // namespace sandscope::llm
