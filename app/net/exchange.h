#pragma once

#include "app/net/transport.h"

#include <QNetworkReply>

namespace sandscope {

/// One request of a Transport, from its turn in the queue through its redirects to its end.
/// It is a child of the caller's context, and deletes itself when it has finished.
class Exchange final : public QObject
{
    Q_OBJECT

public:
    Exchange(std::shared_ptr<Transport> transport, Request request, QObject *context,
             Callback<Response> done);
    ~Exchange() override;
    Q_DISABLE_COPY_MOVE(Exchange)

    void enqueue(const QUrl &url);

private:
    void start();
    void startDeadline();
    void readHead();
    void readBody();
    void conclude();
    bool isShorterThanAnnounced() const;
    void redirect();
    void finish(Result<Response> result);
    void discardReply();
    bool isStreaming() const { return m_request.onData && m_response.isSuccess(); }

    std::shared_ptr<Transport> m_transport;
    Request m_request;
    Callback<Response> m_done; ///< Empty once finished.
    QUrl m_url;
    QNetworkReply *m_reply = nullptr; ///< A child of its manager, which outlives this.
    Response m_response;
    std::optional<Error> m_tlsError;
    QDateTime m_started;
    qint64 m_bytes = 0;
    int m_redirects = 0;
    bool m_sent = false;
    bool m_readingOn = false; ///< The next read is already posted.
};

} // namespace sandscope
