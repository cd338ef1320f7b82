#pragma once

#include "app/net/request.h"
#include "models/core/clock.h"

#include <QJsonValue>
#include <QTcpServer>
#include <QTcpSocket>

namespace sandscope::demo {

/// One request, and the means to answer it, now or later. It dies with its connection.
class HttpCall final : public QObject
{
    Q_OBJECT

public:
    struct Received
    {
        QByteArray method;
        QUrl url;        ///< The path and the query.
        Headers headers; ///< The names are in lower case.
        QByteArray body;

        QString query(const QString &name) const;
    };

    HttpCall(Received request, Clock &clock, QTcpSocket *socket);

    const Received &request() const { return m_request; }
    QTcpSocket &socket() const { return *m_socket; }

    void reply(int status, const QByteArray &body, Headers headers = {});
    void replyJson(const QJsonValue &json, int status = 200, const Headers &headers = {});

    /// For a reply in pieces, which ends when the connection closes.
    void begin(int status, const Headers &headers);
    void write(const QByteArray &bytes);
    void end();

private:
    Received m_request;
    Clock &m_clock;
    QTcpSocket *m_socket;
};

/// As much of HTTP/1.1 as the demo and the tests need, on a free port of loopback, with one request
/// to a connection. Qt's own HTTP server is not under a licence that this project can use.
class HttpServer final : public QObject
{
    Q_OBJECT

public:
    using Handler = std::function<void(HttpCall &)>;

    /// `listener` may be a QSslServer.
    HttpServer(Clock &clock, Handler handler,
               std::unique_ptr<QTcpServer> listener = std::make_unique<QTcpServer>());

    QTcpServer &listener() const { return *m_listener; }
    /// "http://127.0.0.1:40123".
    QString address() const;

private:
    void read(QTcpSocket *socket);

    Clock &m_clock;
    Handler m_handler;
    std::unique_ptr<QTcpServer> m_listener;
    quint16 m_port = 0;
};

QByteArray compactJson(const QJsonValue &json);

} // namespace sandscope::demo
