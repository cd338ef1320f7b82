#pragma once

#include <QDateTime>
#include <QJsonArray>
#include <QJsonObject>

// Builds invented replies in the vendors' shapes, for the demo, the tests and the benchmark.
namespace sandscope::demo {

/// A value that looks like an id, and is the same for the same seed.
QString inventedUuid(const QString &seed);

/// A sandbox of Signadot. It starts out ready, with no parts.
class SignadotPayload
{
public:
    using Counts = QList<std::pair<QString, int>>;

    SignadotPayload(const QString &name, const QDateTime &created,
                    const QString &cluster = QStringLiteral("staging"));

    SignadotPayload &describe(const QString &description);
    SignadotPayload &label(const QString &key, const QString &value);
    SignadotPayload &expires(const QDateTime &time);
    /// With an image, some variables and a preview endpoint.
    SignadotPayload &fork(const QString &service);
    SignadotPayload &resource(const QString &name, const QString &plugin);
    SignadotPayload &local(const QString &service, int port);
    SignadotPayload &forward(const QString &name, int port);
    /// Reports the tunnel of the latest local mapping or forward.
    SignadotPayload &tunnel(bool connected, const QDateTime &lastConnected,
                            const QDateTime &lastCheck = {});
    /// With no `leaseEnds`, the devbox has no session.
    SignadotPayload &devbox(const QString &id, const QDateTime &leaseEnds);
    SignadotPayload &notReady(const QString &reason, const QString &message);
    SignadotPayload &jobs(const Counts &phases);
    SignadotPayload &tests(const Counts &phases, const Counts &checks, const Counts &diffs);
    /// Sets whatever is at a path such as "status/ready".
    SignadotPayload &set(const QString &path, const QJsonValue &value);

    const QJsonObject &json() const { return m_json; }

private:
    SignadotPayload &append(const QString &path, const QJsonValue &value);

    QJsonObject m_json;
    QString m_name;
    QString m_lastTunnelList;
    QString m_lastTunnelName;
};

/// A local sandbox of Klavis. It starts out occupied, with no servers.
class KlavisPayload
{
public:
    /// `mcpRoot` is where the URLs of its servers begin.
    KlavisPayload(const QString &id, const QDateTime &created, QString mcpRoot);

    /// `extra` is laid over the server's own members.
    KlavisPayload &server(const QString &name, const QString &status = QStringLiteral("occupied"),
                          const QJsonObject &extra = {});
    KlavisPayload &set(const QString &key, const QJsonValue &value);

    const QJsonObject &json() const { return m_json; }

    /// A hosted sandbox, as its get returns it.
    static QJsonObject hosted(const QString &id, const QString &server, const QString &status,
                              const QDateTime &updated, const QString &mcpRoot);
    /// The reply to a list of local or, without their details, of hosted sandboxes.
    static QJsonObject localList(const QJsonArray &sandboxes);
    static QJsonObject hostedList(const QJsonArray &sandboxes);

private:
    QJsonObject m_json;
    QDateTime m_created;
    QString m_mcpRoot;
};

} // namespace sandscope::demo
