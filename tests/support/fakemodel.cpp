#include "tests/support/fakemodel.h"

#include <QJsonDocument>

namespace sandscope::test {
namespace {

QByteArray event(const QJsonObject &chunk)
{
    return "data: " + demo::compactJson(chunk) + "\n\n";
}

void beginStream(demo::HttpCall &call)
{
    call.begin(200, {{"Content-Type", "text/event-stream"}});
}

} // namespace

FakeModel::FakeModel(Clock &clock)
    : m_server(clock, std::bind_front(&FakeModel::answer, this))
{
    answerWith("An answer.");
}

QByteArray FakeModel::piece(const QString &text, const QString &field)
{
    return event({{"choices", QJsonArray{QJsonObject{{"delta", QJsonObject{{field, text}}}}}}});
}

QByteArray FakeModel::ending(const QString &reason, int promptTokens)
{
    return event({{"choices", QJsonArray{QJsonObject{{"finish_reason", reason}}}}})
           + event(
               {{"choices", QJsonArray()}, {"usage", QJsonObject{{"prompt_tokens", promptTokens}}}})
           + "data: [DONE]\n\n";
}

demo::HttpServer::Handler FakeModel::streaming(const QByteArray &events)
{
    return [events](demo::HttpCall &call) {
        beginStream(call);
        call.write(events);
        call.end();
    };
}

void FakeModel::hold()
{
    handler = [this](demo::HttpCall &call) {
        beginStream(call);
        held = &call;
    };
}

QJsonArray FakeModel::messages() const
{
    return QJsonDocument::fromJson(questions.last().body)[u"messages"].toArray();
}

void FakeModel::answer(demo::HttpCall &call)
{
    if (call.request().url.path() == u"/v1/models") {
        call.replyJson(QJsonObject{
            {"data", QJsonArray{QJsonObject{{"id", "small"}}, QJsonObject{{"id", "large"}}}}});
    } else if (call.request().url.path() == u"/v1/chat/completions") {
        questions.append(call.request());
        handler(call);
    } else {
        call.reply(404, "404 page not found");
    }
}

} // namespace sandscope::test
