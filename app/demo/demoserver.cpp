#include "app/demo/demoserver.h"

#include "app/demo/demoevidence.h"
#include "app/demo/demomcp.h"
#include "models/core/times.h"
#include "models/core/tr.h"

using namespace std::chrono_literals;

namespace sandscope::demo {
namespace {

/// Empty when no item has that value.
QJsonObject itemWith(const QJsonArray &items, QStringView key, const QString &value)
{
    for (const QJsonValue item : items) {
        if (item[key] == value)
            return item.toObject();
    }
    return {};
}

} // namespace

DemoServer::DemoServer(Clock &clock)
    : m_clock(clock)
    , m_start(clock.now())
    , m_server(clock, [this](HttpCall &call) { answer(call); })
{}

QList<Connection> DemoServer::connections() const
{
    const auto connection = [](ConnectionSettings settings) {
        return Connection{
            std::move(settings), Connection::Kind::Demo, Tr::tr("The built-in demo"),
            std::make_shared<FixedCredential>(Secret{Secret::Kind::ApiKey, "key-of-the-demo"})};
    };
    return {
        connection({"demo-signadot", "acme", "signadot", m_server.address() + "/api/v2", "acme"}),
        connection({"demo-klavis", "klavis", "klavis", m_server.address()})};
}

DemoFleet DemoServer::fleet() const
{
    return {m_start, m_clock.now(), m_server.address()};
}

void DemoServer::answer(HttpCall &call)
{
    const QStringList path = call.request().url.path().split(u'/', Qt::SkipEmptyParts);
    if (path.value(0) == u"api") {
        answerSignadot(call, path.mid(4));
    } else if (path.value(1) == u"mcp") {
        const QJsonObject sandbox = itemWith(fleet().klavisLocal(), u"local_sandbox_id",
                                             call.request().query("local_sandbox_id"));
        const QJsonObject server =
            itemWith(sandbox[u"servers"].toArray(), u"server_name", path.first());
        answerMcp(call, path.first(), server[u"status"] == "error");
    } else {
        answerKlavis(call, path);
    }
}

void DemoServer::answerSignadot(HttpCall &call, const QStringList &path)
{
    const QString collection = path.value(0);
    const QJsonArray sandboxes = fleet().signadot();
    const QJsonObject target = itemWith(sandboxes, u"name", call.request().query("targetSandbox"));
    if (collection == u"devboxes") {
        call.replyJson(DemoFleet::devboxes());
    } else if (collection == u"clusters") {
        call.replyJson(meshReply());
    } else if (collection == u"tests") {
        call.replyJson(testsReply(target, m_start));
    } else if (collection == u"jobs" && path.size() == 1) {
        call.replyJson(jobsReply(target, m_start));
    } else if (collection == u"jobs") {
        call.reply(200, jobLogReply(path.at(1), call.request().query("type")),
                   {{"Content-Type", "text/event-stream"}});
    } else if (path.size() == 1) {
        call.replyJson(sandboxes);
    } else {
        answerSandbox(call, itemWith(sandboxes, u"name", path.value(1)), path.value(2));
    }
}

void DemoServer::answerSandbox(HttpCall &call, const QJsonObject &sandbox, const QString &route)
{
    const HttpCall::Received &request = call.request();
    if (sandbox.isEmpty()) {
        call.replyJson(QJsonObject{{"error", "can't get sandbox: not found"}}, 404);
    } else if (route == u"logs") {
        call.replyJson(logsReply(sandbox, request.query("workload"), request.query("resource"),
                                 parseTime(request.query("sinceTime").toStdString()),
                                 m_clock.now()));
    } else if (route == u"status") {
        const QString mode = request.query("mode");
        // A model takes a moment, and the panel has a state for that.
        m_clock.after(mode == u"context" ? 0ms : 1200ms, &call,
                      [&call, reply = explainReply(sandbox, mode)] { call.replyJson(reply); });
    } else {
        call.replyJson(sandbox);
    }
}

void DemoServer::answerKlavis(HttpCall &call, const QStringList &path)
{
    const bool hosted = path.value(0) == u"sandbox";
    const QJsonArray sandboxes = hosted ? fleet().klavisHosted() : fleet().klavisLocal();
    if (path.size() <= 1) {
        call.replyJson(hosted ? KlavisPayload::hostedList(sandboxes)
                              : KlavisPayload::localList(sandboxes));
        return;
    }
    const QJsonObject sandbox =
        itemWith(sandboxes, hosted ? QStringView(u"sandbox_id") : u"local_sandbox_id", path.last());
    if (sandbox.isEmpty())
        call.replyJson(QJsonObject{{"detail", "Sandbox not found"}}, 404);
    else
        call.replyJson(sandbox);
}

} // namespace sandscope::demo
