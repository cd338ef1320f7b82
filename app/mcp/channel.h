#pragma once

#include "app/net/ssereader.h"
#include "app/net/transport.h"
#include "models/core/async.h"

#include <QJsonObject>

namespace sandscope::mcp {

/// What came back for one message.
struct Reply
{
    int status = 0;
    QJsonObject message; ///< The JSON-RPC response. Empty when there was none.

    bool hasResult() const { return status / 100 == 2 && message.value(u"result").isObject(); }
    QJsonObject result() const { return message.value(u"result").toObject(); }
    QJsonObject error() const { return message.value(u"error").toObject(); }
};

/// JSON-RPC over Streamable HTTP, one message at a time. It sends no credentials.
class Channel final : public QObject
{
    Q_OBJECT

public:
    /// The first revision with no handshake and no sessions.
    static constexpr QStringView StatelessRevision = u"2026-07-28";

    Channel(const QUrl &url, const QString &caFile, Clock &clock);
    ~Channel() override;
    Q_DISABLE_COPY_MOVE(Channel)

    /// The revision that later messages name. Empty before one is agreed.
    void setRevision(const QString &revision) { m_revision = revision; }
    bool hasSession() const { return !m_sessionId.isEmpty(); }

    void call(const QString &method, QJsonObject params, Callback<Reply> done);
    void notify(const QString &method, Callback<Reply> done);
    /// Ends the session.
    void close(Callback<Reply> done);

    static QJsonObject clientInfo();

private:
    Request requestOf(const QByteArray &method, const QJsonObject &message = {}) const;
    void exchange(Request request);
    void read(const Response &head, const QByteArray &piece);
    void conclude(const Result<Response> &response);
    /// Returns whether one of the messages was the awaited reply.
    bool accept(const QByteArray &json, int status);
    void finish(const Result<Reply> &reply);

    QUrl m_url;
    Clock &m_clock;
    std::shared_ptr<Transport> m_transport;
    QString m_revision;
    QByteArray m_sessionId;
    int m_lastId = 0;

    Callback<Reply> m_done;
    std::optional<int> m_awaitedId;
    Scope m_exchange;
    SseReader m_events;
    QByteArray m_body;
    int m_resumptions = 0;
};

} // namespace sandscope::mcp
