#pragma once

#include "app/demo/payloads.h"

namespace sandscope::demo {

/// An invented shop's sandboxes at one moment. They cover every state, and a few of them change
/// with the time since `start`.
class DemoFleet
{
public:
    DemoFleet(QDateTime start, QDateTime now, QString mcpRoot);

    QJsonArray signadot() const;
    QJsonArray klavisLocal() const;
    QJsonArray klavisHosted() const;
    static QJsonArray devboxes();

private:
    QDateTime minutes(qint64 fromStart) const;
    SignadotPayload pullRequest(int number, const QString &service, qint64 ageMinutes) const;
    QList<SignadotPayload> healthy() const;
    QList<SignadotPayload> notReady() const;
    QList<SignadotPayload> withTunnels() const;
    QList<SignadotPayload> withRuns() const;

    QDateTime m_start;
    QDateTime m_now;
    QString m_mcpRoot;
    qint64 m_seconds;
};

} // namespace sandscope::demo
