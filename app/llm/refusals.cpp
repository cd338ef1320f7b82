#include "app/llm/refusals.h"

#include "app/json/value.h"
#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"

#include <QRegularExpression>

namespace sandscope::llm {
namespace {

bool isAboutLength(const QString &complaint)
{
    static const QRegularExpression words(
        R"((?i)context[ _](?:size|length|window)|(?:prompt|input) is too long|too many tokens)");
    return complaint.contains(words);
}

bool isAboutModel(const QString &complaint)
{
    static const QRegularExpression words(
        R"((?i)model.{0,200}(?:not[ _]found|does not exist)|(?:unknown|invalid|no such) model)");
    return complaint.contains(words);
}

Error keyError(const ModelConfig &config)
{
    const QString next = Tr::tr("Set the key in the model's settings or in SANDSCOPE_MODEL_KEY.");
    if (!config.hasSecrets())
        return {Error::Kind::Unauthorized, Tr::tr("%1 asks for a key").arg(config.host()), next};
    return {Error::Kind::Unauthorized, Tr::tr("%1 refused the key").arg(config.host()), next};
}

/// Its cause is a sentence without the full stop.
Error meaningOf(const ModelConfig &config, const Response &response, const QString &complaint)
{
    const QString host = config.host();
    if (response.status == 401 || (response.status == 403 && !isAboutModel(complaint)))
        return keyError(config);
    if (response.status == 429) {
        const std::optional<std::chrono::seconds> wait = response.retryAfter();
        return {Error::Kind::RateLimited, Tr::tr("The rate limit of %1 is reached").arg(host),
                wait ? Tr::tr("Ask again in %1.").arg(spanText(*wait))
                     : Tr::tr("Ask again later, or check the account's quota.")};
    }
    if (response.status == 413 || isAboutLength(complaint)) {
        return {Error::Kind::TooLarge, Tr::tr("The prompt is too long for the model's context"),
                Tr::tr("It was made for %1 tokens. Set a smaller context in the model's settings, "
                       "or give the server a larger one.")
                    .arg(config.contextTokens)};
    }
    if (isAboutModel(complaint)) {
        return {Error::Kind::NotFound,
                Tr::tr("%1 does not know the model \"%2\"").arg(host, oneLine(config.model)),
                Tr::tr("Pick one from its list in the model's settings, or set SANDSCOPE_MODEL.")};
    }
    if (response.status == 404 || response.status == 405) {
        return {Error::Kind::NotFound, Tr::tr("%1 has no chat API at this address").arg(host),
                Tr::tr("The address usually ends in /v1.")};
    }
    if (response.status / 100 == 4)
        return {Error::Kind::BadRequest, Tr::tr("%1 did not accept the request").arg(host)};
    return {Error::Kind::Server, Tr::tr("The model's server at %1 failed").arg(host),
            Tr::tr("Look at its log, then ask again.")};
}

} // namespace

QString complaintIn(const QByteArray &body)
{
    const QString words = body.trimmed().startsWith('<') ? QString() : QString::fromUtf8(body);
    const Result<QString> decoded = json::decode(body, [](json::Value root) -> Result<QString> {
        const json::Value error = root["error"];
        const QString code = error["code"].integer() ? QString() : error["code"].text();
        return joined({error.text(), error["message"].text(), root["message"].text(),
                       root["detail"].text(), code.isEmpty() ? code : u'(' + code + u')'},
                      " ");
    });
    return oneLine(decoded.value_or(words));
}

Error refusalError(const ModelConfig &config, const Response &response, const QString &complaint)
{
    const QString words = clipped(complaint, 400);
    Error error = meaningOf(config, response, words);
    error.cause = response.isSuccess()
                      ? sentence(error.cause)
                      : Tr::tr("%1 (HTTP %2).").arg(error.cause, QString::number(response.status));
    if (!words.isEmpty())
        error.cause += u' ' + Tr::tr("It said: %1").arg(sentence(words));
    error.httpStatus = response.status;
    return error;
}

} // namespace sandscope::llm
