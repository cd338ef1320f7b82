#pragma once

#include "app/demo/httpserver.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QPointer>

namespace sandscope::test {

/// An OpenAI-compatible server on loopback, with the models "large" and "small".
class FakeModel
{
public:
    explicit FakeModel(Clock &clock);
    ~FakeModel() = default;
    Q_DISABLE_COPY_MOVE(FakeModel)

    QString url() const { return m_server.address() + "/v1"; }

    /// One event of a stream, with this piece of the answer.
    static QByteArray piece(const QString &text, const QString &field = QStringLiteral("content"));
    /// The events that end a stream.
    static QByteArray ending(const QString &reason = QStringLiteral("stop"), int promptTokens = 0);
    static demo::HttpServer::Handler streaming(const QByteArray &events);

    void answerWith(const QString &text) { handler = streaming(piece(text) + ending()); }
    /// Begins each answer and leaves it in `held`, for the test to write on.
    void hold();
    /// Of the latest question.
    QJsonArray messages() const;

    demo::HttpServer::Handler handler;
    QPointer<demo::HttpCall> held;
    QList<demo::HttpCall::Received> questions;

private:
    void answer(demo::HttpCall &call);

    demo::HttpServer m_server;
};

} // namespace sandscope::test
