#pragma once

#include "app/connections/connection.h"
#include "app/demo/demofleet.h"
#include "app/demo/httpserver.h"

namespace sandscope::demo {

/// Speaks both vendors' APIs on loopback, so that the demo runs the real transport and decoders.
class DemoServer
{
public:
    explicit DemoServer(Clock &clock);
    ~DemoServer() = default;
    Q_DISABLE_COPY_MOVE(DemoServer)

    QList<Connection> connections() const;

private:
    void answer(HttpCall &call);
    void answerSignadot(HttpCall &call, const QStringList &path);
    void answerSandbox(HttpCall &call, const QJsonObject &sandbox, const QString &route);
    void answerKlavis(HttpCall &call, const QStringList &path);
    DemoFleet fleet() const;

    Clock &m_clock;
    QDateTime m_start;
    HttpServer m_server;
};

} // namespace sandscope::demo
