#pragma once

#include <QJsonObject>

namespace sandscope::mcp {

/// The first revision with no handshake and no sessions.
inline constexpr QStringView StatelessRevision = u"2026-07-28";

/// What came back for one message.
struct Reply
{
    int status = 0;
    QJsonObject message; ///< The JSON-RPC response. Empty when there was none.
    QByteArray body;     ///< Of a refusal that is not JSON-RPC.

    bool isSuccess() const { return status / 100 == 2; }
    bool hasResult() const { return isSuccess() && message.value(u"result").isObject(); }
    QJsonObject result() const { return message.value(u"result").toObject(); }
    QJsonObject error() const { return message.value(u"error").toObject(); }

    /// The revisions that a refusal offers instead.
    QStringList supportedRevisions() const;
    /// Whether this refusal of `initialize` can only come from a server of the stateless revision.
    bool asksForStateless() const;
    /// The status and the server's own reason: "HTTP 404: That sandbox was released". Not masked.
    QString refusalText() const;
};

} // namespace sandscope::mcp
