#include "app/demo/httpserver.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkProxy>
#include <QUrlQuery>

namespace sandscope::demo {

QString HttpCall::Received::query(const QString &name) const
{
    return QUrlQuery(url).queryItemValue(name, QUrl::FullyDecoded);
}

HttpCall::HttpCall(Received request, Clock &clock, QTcpSocket *socket)
    : QObject(socket)
    , m_request(std::move(request))
    , m_clock(clock)
    , m_socket(socket)
{}

void HttpCall::reply(int status, const QByteArray &body, Headers headers)
{
    headers.insert("Content-Length", QByteArray::number(body.size()));
    begin(status, headers);
    write(body);
    end();
}

void HttpCall::replyJson(const QJsonValue &json, int status, const Headers &headers)
{
    Headers all{{"Content-Type", "application/json"}};
    all.insert(headers);
    reply(status, compactJson(json), all);
}

void HttpCall::begin(int status, const Headers &headers)
{
    const QString date = QLocale::c().toString(m_clock.now(), u"ddd, dd MMM yyyy HH:mm:ss 'GMT'");
    Headers all{{"Date", date.toLatin1()}, {"Connection", "close"}};
    all.insert(headers);
    QByteArray head = "HTTP/1.1 " + QByteArray::number(status) + " Status\r\n";
    for (auto header = all.cbegin(); header != all.cend(); ++header)
        head += header.key() + ": " + header.value() + "\r\n";
    write(head + "\r\n");
}

void HttpCall::write(const QByteArray &bytes)
{
    m_socket->write(bytes);
}

void HttpCall::end()
{
    m_socket->disconnectFromHost();
}

HttpServer::HttpServer(Clock &clock, Handler handler, std::unique_ptr<QTcpServer> listener)
    : m_clock(clock)
    , m_handler(std::move(handler))
    , m_listener(std::move(listener))
{
    connect(m_listener.get(), &QTcpServer::pendingConnectionAvailable, this, [this] {
        while (QTcpSocket *socket = m_listener->nextPendingConnection()) {
            connect(socket, &QTcpSocket::readyRead, this, [this, socket] { read(socket); });
            connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
            read(socket);
        }
    });
    m_listener->setProxy(QNetworkProxy::NoProxy);
    m_listener->listen(QHostAddress::LocalHost);
    m_port = m_listener->serverPort();
}

QString HttpServer::address() const
{
    const QString scheme =
        m_listener->inherits("QSslServer") ? QStringLiteral("https") : QStringLiteral("http");
    return scheme + "://127.0.0.1:" + QString::number(m_port);
}

void HttpServer::read(QTcpSocket *socket)
{
    const QByteArray bytes = socket->peek(MiB);
    const qsizetype endOfHead = bytes.indexOf("\r\n\r\n");
    if (endOfHead < 0)
        return;
    const QByteArrayList lines = bytes.first(endOfHead).split('\n');
    const QByteArrayList start = lines.first().split(' ');
    HttpCall::Received request{start.value(0), QUrl::fromEncoded(start.value(1))};
    for (const QByteArray &line : lines.sliced(1)) {
        const qsizetype colon = line.indexOf(':');
        request.headers.insert(line.left(colon).toLower(), line.mid(colon + 1).trimmed());
    }
    request.body = bytes.sliced(endOfHead + 4);
    if (request.body.size() < request.headers.value("content-length").toLongLong())
        return;
    socket->skip(bytes.size());
    m_handler(*new HttpCall(std::move(request), m_clock, socket));
}

QByteArray compactJson(const QJsonValue &json)
{
    const QByteArray wrapped = QJsonDocument(QJsonArray{json}).toJson(QJsonDocument::Compact);
    return wrapped.sliced(1).chopped(1);
}

} // namespace sandscope::demo
