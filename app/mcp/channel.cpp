#include "app/mcp/channel.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>

using namespace std::chrono_literals;

namespace sandscope::mcp {
namespace {

constexpr int MostResumptions = 3;

Route routeOf(const QByteArray &method, const QUrl &url)
{
    return {method, url.path(QUrl::FullyEncoded), true};
}

Transport::Options transportOptions(const QUrl &url, const QString &caFile)
{
    return {.root = url.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment
                                 | QUrl::RemoveUserInfo),
            .routes = {routeOf("POST", url), routeOf("GET", url), routeOf("DELETE", url)},
            .caFile = caFile};
}

} // namespace

Channel::Channel(const QUrl &url, const QString &caFile, Clock &clock)
    : m_url(url)
    , m_clock(clock)
    , m_transport(std::make_shared<Transport>(transportOptions(url, caFile), clock))
{}

// A probe that is abandoned still ends its session, as long as the program runs.
Channel::~Channel()
{
    if (!hasSession() || QCoreApplication::closingDown())
        return;
    auto *farewell = new QObject(QCoreApplication::instance());
    m_transport->send(requestOf("DELETE"), farewell,
                      [farewell](const Result<Response> &) { farewell->deleteLater(); });
}

QJsonObject Channel::clientInfo()
{
    return {{"name", "sandscope"}, {"version", QCoreApplication::applicationVersion()}};
}

void Channel::call(const QString &method, QJsonObject params, Callback<Reply> done)
{
    if (m_revision == StatelessRevision) {
        params.insert(u"_meta",
                      QJsonObject{{"io.modelcontextprotocol/protocolVersion", m_revision},
                                  {"io.modelcontextprotocol/clientCapabilities", QJsonObject()},
                                  {"io.modelcontextprotocol/clientInfo", clientInfo()}});
    }
    m_done = std::move(done);
    m_awaitedId = ++m_lastId;
    m_resumptions = 0;
    exchange(requestOf("POST", {{"id", m_lastId}, {"method", method}, {"params", params}}));
}

void Channel::notify(const QString &method, Callback<Reply> done)
{
    m_done = std::move(done);
    m_awaitedId.reset();
    exchange(requestOf("POST", {{"method", method}}));
}

void Channel::close(Callback<Reply> done)
{
    m_done = std::move(done);
    m_awaitedId.reset();
    const Request request = requestOf("DELETE");
    m_sessionId.clear();
    exchange(request);
}

Request Channel::requestOf(const QByteArray &method, const QJsonObject &message) const
{
    Request request{.route = routeOf(method, m_url),
                    .query = m_url.query(QUrl::FullyEncoded),
                    .headers = {{"Accept", "application/json, text/event-stream"}},
                    .deadline = method == "DELETE" ? 3s : 15s,
                    .mostBytes = SseReader::LargestEvent};
    if (!message.isEmpty()) {
        QJsonObject envelope = message;
        envelope.insert(u"jsonrpc", "2.0");
        request.body = QJsonDocument(envelope).toJson(QJsonDocument::Compact);
        request.headers.insert("Content-Type", "application/json");
    }
    if (!m_revision.isEmpty())
        request.headers.insert("MCP-Protocol-Version", m_revision.toLatin1());
    if (m_revision == StatelessRevision)
        request.headers.insert("Mcp-Method", message.value(u"method").toString().toLatin1());
    if (hasSession())
        request.headers.insert("Mcp-Session-Id", m_sessionId);
    return request;
}

void Channel::exchange(Request request)
{
    m_events = {};
    m_body.clear();
    request.onData = std::bind_front(&Channel::read, this);
    m_transport->send(std::move(request), m_exchange.restart(),
                      std::bind_front(&Channel::conclude, this));
}

void Channel::read(const Response &head, const QByteArray &piece)
{
    if (m_revision.isEmpty())
        m_sessionId = head.headers.value("mcp-session-id");
    if (!m_awaitedId) {
        finish(Reply{head.status});
    } else if (!head.isEventStream()) {
        m_body += piece;
    } else {
        // A server need not close the stream after its reply, so the end is never waited for.
        for (const SseEvent &event : m_events.feed(piece)) {
            if (accept(event.data, head.status))
                return;
        }
    }
}

void Channel::conclude(const Result<Response> &response)
{
    const bool ended =
        response ? response->isSuccess() : response.error().kind == Error::Kind::Interrupted;
    if (ended && !m_events.lastEventId().isEmpty() && m_revision != StatelessRevision
        && ++m_resumptions <= MostResumptions) {
        Request resumption = requestOf("GET");
        resumption.headers.insert("Last-Event-ID", m_events.lastEventId());
        m_clock.after(std::min(m_events.retry().value_or(0ms), 5000ms), m_exchange.restart(),
                      [this, resumption] { exchange(resumption); });
    } else if (!response) {
        finish(failure(response.error()));
    } else if (!accept(m_body + response->body, response->status)) {
        finish(Reply{response->status});
    }
}

bool Channel::accept(const QByteArray &json, int status)
{
    const QJsonDocument document = QJsonDocument::fromJson(json);
    const QJsonArray batch = document.isArray() ? document.array() : QJsonArray{document.object()};
    for (const QJsonValue item : batch) {
        const QJsonObject message = item.toObject();
        const QJsonValue id = message.value(u"id");
        if (!message.contains(u"method")) {
            // The id of an error may be null, absent or invented.
            if ((m_awaitedId && id == *m_awaitedId) || message.value(u"error").isObject()) {
                finish(Reply{status, message});
                return true;
            }
        } else if (!id.isUndefined()) {
            QJsonObject answer{{"id", id}};
            if (message.value(u"method") == "ping")
                answer.insert(u"result", QJsonObject());
            else
                answer.insert(u"error", QJsonObject{{"code", -32601}, {"message", "Not offered"}});
            m_transport->send(requestOf("POST", answer), this, [](const Result<Response> &) {});
        }
    }
    return false;
}

void Channel::finish(const Result<Reply> &reply)
{
    post(m_exchange.restart(), std::bind_front(std::exchange(m_done, {}), reply));
}

} // namespace sandscope::mcp
