#include "app/demo/demoevidence.h"

#include "app/demo/httpserver.h"
#include "models/core/times.h"

#include <QJsonDocument>

namespace sandscope::demo {
namespace {

QString sampleText(const QJsonObject &sandbox)
{
    const QJsonValue status = sandbox[u"status"];
    const QString reason = status[u"reason"].toString();
    const QByteArray facts = compactJson(status);
    if (reason == u"RoutingNotReady") {
        return "**The fork is running, but no traffic can reach it.** The baseline pod of "
               "`shop/search` has no DevMesh sidecar, so nothing reads the routing key.\n\n"
               "1. Restart the baseline: `kubectl -n shop rollout restart deployment/search`\n"
               "2. Wait for the new pod. The sandbox then becomes ready by itself.";
    }
    if (reason == u"ResourceFailed") {
        return "**The database of this sandbox was never created.** The `provision` step of "
               "`orders-db` exited with an error, and the forks wait for it.\n\n"
               "1. Read the step's log for the cause.\n2. Delete the sandbox and apply it again.";
    }
    if (reason.startsWith(u"Awaiting"))
        return "**The cluster has not applied the latest spec yet.** This usually takes seconds.";
    if (!status[u"ready"].toBool())
        return "**The sandbox is not ready.** Its fork has no available pod: see the fork's log.";
    if (facts.contains(R"("connected":false)")) {
        return "**The sandbox is ready, but requests that should reach the devbox will fail.** "
               "A tunnel is down, so the cluster has nowhere to send them.\n\n"
               "1. Run `signadot local status` on the devbox.\n"
               "2. If it is not connected, run `signadot local connect`.";
    }
    if (facts.contains("failed"))
        return "**The workloads are healthy.** What failed is a job or a check that ran against "
               "them.";
    return "**Nothing is wrong.** Every workload is available, and routing is in place.";
}

QJsonObject logLine(const QDateTime &time, const QString &message)
{
    return {{"time", isoTime(time)}, {"message", message}};
}

QJsonObject container(const QString &name, const QJsonArray &lines)
{
    return {{"container", name}, {"logs", lines}};
}

QString forkLine(qint64 tick, bool crashing)
{
    if (crashing) {
        return tick % 2 == 0 ? QStringLiteral("\x1b[32mINFO\x1b[0m  loading price rules")
                             : QStringLiteral("\x1b[31mFATAL\x1b[0m PRICE_TABLE is not set");
    }
    if (tick % 17 == 0)
        return "\x1b[33mWARN\x1b[0m  cache miss rate above 20%";
    return QString("\x1b[32mINFO\x1b[0m  GET /items/%1 200 %2ms")
        .arg(tick % 977)
        .arg(4 + tick % 31);
}

QJsonObject check(const QString &name, const QString &error = {})
{
    return {
        {"name", name},
        {"errors", error.isEmpty() ? QJsonArray() : QJsonArray{QJsonObject{{"message", error}}}}};
}

} // namespace

QJsonObject explainReply(const QJsonObject &sandbox, const QString &mode)
{
    QJsonObject reply{{"mode", mode}, {"status", sandbox[u"status"]}};
    if (mode != u"context") {
        reply.insert(u"explanation", sampleText(sandbox));
        return reply;
    }
    const QString facts =
        "Sandbox " + sandbox[u"name"].toString() + "\n\nStatus:\n"
        + QString::fromUtf8(QJsonDocument(sandbox[u"status"].toObject()).toJson());
    const QJsonArray messages{
        QJsonObject{{"role", "system"},
                    {"content", "This is a sample. Say why the sandbox is in its state, and what "
                                "its owner should do next."}},
        QJsonObject{{"role", "user"}, {"content", facts}}};
    reply.insert(u"context", QJsonObject{{"messages", messages}});
    return reply;
}

QJsonArray logsReply(const QJsonObject &sandbox, const QString &workload, const QString &resource,
                     const QDateTime &since, const QDateTime &now)
{
    const QString reason = sandbox[u"status"][u"reason"].toString();
    if (!resource.isEmpty()) {
        const QDateTime created = parseTime(sandbox[u"createdAt"].toString().toStdString());
        return {container("provision",
                          {logLine(created, "creating database shop for " + resource),
                           logLine(created.addSecs(2), "ERROR: too many databases (limit 40)"),
                           logLine(created.addSecs(3), "step provision exited with status 1")})};
    }
    QJsonArray application;
    QJsonArray sidecar;
    const qint64 latest = now.toSecsSinceEpoch() / 2;
    for (qint64 tick = latest - 300; tick <= latest; ++tick) {
        const QDateTime time = now.addMSecs(tick * 2000 - now.toMSecsSinceEpoch());
        if (time < since)
            continue;
        application.append(logLine(time, forkLine(tick, reason == u"WorkloadsNotReady")));
        if (tick % 30 == 0)
            sidecar.append(logLine(time, "routes are up to date"));
    }
    return {container(workload, application), container("sd-sidecar", sidecar)};
}

QJsonArray jobsReply(const QJsonObject &sandbox, const QDateTime &start)
{
    QJsonArray jobs;
    const QJsonArray phases = sandbox[u"status"][u"jobs"][u"phaseCounts"].toArray();
    for (const QJsonValue entry : phases) {
        const QString phase = entry[u"phase"].toString();
        for (int i = 0; i < entry[u"count"].toInt(); ++i) {
            const QDateTime started = start.addSecs(-600 * (phases.size() + 3 - jobs.size()));
            QJsonObject attempt{{"id", 0}, {"phase", phase}, {"startedAt", isoTime(started)}};
            if (phase != u"running")
                attempt.insert(u"finishedAt", isoTime(started.addSecs(48 + 35 * i)));
            const QJsonObject failed{{"exitCode", 1}, {"message", "1 of 14 specs failed"}};
            attempt.insert(u"state",
                           QJsonObject{{phase, phase == u"failed" ? failed : QJsonObject()}});
            jobs.append(QJsonObject{{"name", (phase == u"failed" ? QStringLiteral("e2e-%1")
                                                                 : QStringLiteral("smoke-%1"))
                                                 .arg(jobs.size() + 1)},
                                    {"createdAt", isoTime(started)},
                                    {"status", QJsonObject{{"attempts", QJsonArray{attempt}}}}});
        }
    }
    return jobs;
}

QByteArray jobLogReply(const QString &job, const QString &stream)
{
    QStringList lines;
    const bool failed = job.startsWith(u"e2e");
    for (int spec = 1; spec <= 14 && stream != u"stderr"; ++spec) {
        lines << (failed && spec == 9
                      ? QStringLiteral("\x1b[31mFAIL\x1b[0m spec %1: sign-up got 500")
                      : QStringLiteral("\x1b[32mok\x1b[0m   spec %1"))
                     .arg(spec);
    }
    if (failed && stream == u"stderr")
        lines << R"(column "referrer" of relation "accounts" does not exist)";
    QByteArray events;
    for (qsizetype i = 0; i < lines.size(); ++i) {
        const QJsonObject event{{"message", lines.at(i) + u'\n'}, {"cursor", QString::number(i)}};
        events += "event: message\ndata: " + compactJson(event) + "\n\n";
    }
    return events + "event: signal\ndata: EOF\n\n";
}

QJsonArray testsReply(const QJsonObject &sandbox, const QDateTime &start)
{
    const QJsonValue recorded = sandbox[u"status"][u"testExecutions"];
    const QStringList names{"browse", "apply-coupon", "checkout"};
    const int runs = recorded[u"phaseCounts"][0][u"count"].toInt();
    QJsonArray rows;
    for (int i = 0; i < runs; ++i) {
        QJsonArray checks{check("status is 200"), check("body is JSON")};
        QJsonObject diffs;
        if (i == 1) {
            const bool failed = recorded[u"checks"][u"failed"].toInt() > 0;
            checks.append(check("total has the discount",
                                failed ? QStringLiteral("expected 45.00, got 50.00") : QString()));
            for (const QString &colour : QStringList{"green", "yellow", "red"})
                diffs.insert(colour,
                             QJsonObject{{"replacements", recorded[u"trafficDiffs"][colour]}});
        }
        const QJsonObject execution{
            {"id", "run-" + QString::number(i)},
            {"createdAt", isoTime(start.addSecs(qint64(-900) * (i + 1)))},
            {"spec", QJsonObject{{"hosted", QJsonObject{{"testName", names.value(i)}}}}},
            {"status", QJsonObject{{"phase", "succeeded"}}},
            {"results",
             QJsonObject{{"checks", QJsonObject{{"sandbox", checks}}}, {"trafficDiff", diffs}}}};
        rows.append(QJsonObject{{"cursor", QString::number(i)}, {"execution", execution}});
    }
    return rows;
}

QJsonArray meshReply()
{
    const QJsonObject search{{"kind", "Deployment"}, {"namespace", "shop"}, {"name", "search"}};
    const QJsonArray counts{QJsonObject{{"status", "missing"}, {"count", 2}},
                            QJsonObject{{"status", "ok"}, {"count", 1}}};
    return {QJsonObject{{"workload", search}, {"statusCounts", counts}}};
}

} // namespace sandscope::demo
