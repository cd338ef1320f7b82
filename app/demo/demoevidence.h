#pragma once

#include <QDateTime>
#include <QJsonArray>
#include <QJsonObject>

// What Signadot's other routes say about a sandbox of the demo, in keeping with its status.
namespace sandscope::demo {

QJsonObject explainReply(const QJsonObject &sandbox, const QString &mode);

/// The lines after `since`. A fork's log grows by a line every two seconds.
QJsonArray logsReply(const QJsonObject &sandbox, const QString &workload, const QString &resource,
                     const QDateTime &since, const QDateTime &now);

QJsonArray jobsReply(const QJsonObject &sandbox, const QDateTime &start);
/// A whole stream of server-sent events.
QByteArray jobLogReply(const QString &job, const QString &stream);
QJsonArray testsReply(const QJsonObject &sandbox, const QDateTime &start);
QJsonArray meshReply();

} // namespace sandscope::demo
