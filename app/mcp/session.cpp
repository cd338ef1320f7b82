#include "app/mcp/session.h"

#include "models/core/printable.h"
#include "models/core/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace sandscope::mcp {
namespace {

constexpr int UnsupportedRevision = -32022;

/// The newest first.
const QStringList &handshakeRevisions()
{
    static const QStringList revisions{"2025-11-25", "2025-06-18", "2025-03-26"};
    return revisions;
}

QString refusalText(const Reply &reply)
{
    const QString said = oneLine(reply.error().value(u"message").toString());
    if (reply.status / 100 != 2)
        return joined({Session::tr("HTTP %1").arg(reply.status), said}, ": ");
    return said.isEmpty() ? Session::tr("The reply is not MCP") : said;
}

Probe::Outcome outcomeOfRefusal(const Reply &reply)
{
    if (reply.status == 401 || reply.status == 403)
        return Probe::Outcome::NeedsCredentials;
    if (reply.status == 407 || reply.status == 429)
        return Probe::Outcome::Unreachable;
    return Probe::Outcome::Failed;
}

/// From 2026-07-28, a tool must be left out if a parameter names a header badly.
bool hasValidHeaderNames(const QJsonObject &schema, QSet<QString> &names)
{
    static const QRegularExpression token(R"(\A[!#$%&'*+.^_`|~0-9A-Za-z-]+\z)");
    const QJsonObject properties = schema.value(u"properties").toObject();
    for (const QJsonValue value : properties) {
        const QJsonObject property = value.toObject();
        if (property.contains(u"x-mcp-header")) {
            const QString name = property.value(u"x-mcp-header").toString().toLower();
            const QString type = property.value(u"type").toString();
            if (!name.contains(token) || names.contains(name)
                || !QStringList{"string", "integer", "boolean"}.contains(type))
                return false;
            names.insert(name);
        }
        if (!hasValidHeaderNames(property, names))
            return false;
    }
    return true;
}

} // namespace

Session::Session(const QUrl &url, const QString &caFile, Clock &clock, QObject *parent)
    : QObject(parent)
    , m_clock(clock)
    , m_channel(url, caFile, clock)
{}

// The newest revision goes first, as it requires. An older server turns it down.
void Session::start(std::function<void(Probe)> done)
{
    m_done = std::move(done);
    discover();
}

Callback<Reply> Session::timed(const QString &name, Step next)
{
    return [this, name, next, started = m_clock.now()](const Result<Reply> &reply) {
        const bool isNotification = name.startsWith(u"notifications/");
        const bool succeeded =
            reply && (isNotification ? reply->status / 100 == 2 : reply->hasResult());
        ProbeStep step{name, std::chrono::milliseconds(started.msecsTo(m_clock.now())), succeeded};
        if (!succeeded)
            step.detail = reply ? refusalText(*reply) : reply.error().cause;
        m_probe.steps.append(step);
        if (reply) {
            (this->*next)(*reply);
            return;
        }
        // What keeps us from the server says nothing about the server.
        const Error::Kind kind = reply.error().kind;
        const bool ourSide = kind == Error::Kind::Offline || kind == Error::Kind::Tls
                             || kind == Error::Kind::Refused || kind == Error::Kind::Local;
        conclude(ourSide ? Probe::Outcome::Unreachable : Probe::Outcome::Failed,
                 reply.error().message());
    };
}

void Session::discover()
{
    m_channel.setRevision(Channel::StatelessRevision.toString());
    m_channel.call("server/discover", {}, timed("server/discover", &Session::discovered));
}

void Session::discovered(const Reply &reply)
{
    const QJsonValue ours = Channel::StatelessRevision.toString();
    const QJsonObject result = reply.result();
    if (reply.hasResult() && result.value(u"supportedVersions").toArray().contains(ours)) {
        m_probe.protocolVersion = ours.toString();
        noteServer(result[u"_meta"][u"io.modelcontextprotocol/serverInfo"].toObject(),
                   result.value(u"capabilities").toObject());
        announced(reply);
    } else if (reply.error().value(u"code") == UnsupportedRevision
               && reply.error().value(u"data")[u"supported"].toArray().contains(ours)
               && !std::exchange(m_rediscovered, true)) {
        discover();
    } else if (outcomeOfRefusal(reply) == Probe::Outcome::Failed) {
        initialize();
    } else {
        refused(reply);
    }
}

void Session::initialize()
{
    m_channel.setRevision({});
    m_channel.call("initialize",
                   {{"protocolVersion", handshakeRevisions().first()},
                    {"capabilities", QJsonObject()},
                    {"clientInfo", Channel::clientInfo()}},
                   timed("initialize", &Session::initialized));
}

void Session::initialized(const Reply &reply)
{
    const QString revision = reply.result().value(u"protocolVersion").toString();
    if (!reply.hasResult() || revision.isEmpty()) {
        refused(reply);
        return;
    }

    // Being turned down is how the revision is told, and no fault of the server's.
    m_probe.steps.first().succeeded = true;
    m_probe.steps.first().detail = tr("not used by this revision");
    if (!handshakeRevisions().contains(revision)) {
        conclude(Probe::Outcome::Unreachable,
                 tr("The server speaks revision %1, and Sandscope speaks 2025-03-26 to %2.")
                     .arg(oneLine(revision), Channel::StatelessRevision));
        return;
    }
    m_probe.protocolVersion = revision;
    m_channel.setRevision(revision);
    noteServer(reply.result().value(u"serverInfo").toObject(),
               reply.result().value(u"capabilities").toObject());
    m_channel.notify("notifications/initialized",
                     timed("notifications/initialized", &Session::announced));
}

void Session::noteServer(const QJsonObject &info, const QJsonObject &capabilities)
{
    m_probe.serverName = oneLine(info.value(u"name").toString());
    m_probe.serverVersion = oneLine(info.value(u"version").toString());
    m_offersTools = capabilities.contains(u"tools");
}

void Session::announced(const Reply &reply)
{
    if (reply.status / 100 != 2)
        refused(reply);
    else if (m_offersTools)
        requestTools({});
    else
        conclude(Probe::Outcome::NoTools);
}

void Session::requestTools(const QJsonObject &params)
{
    const QString name = m_cursors.isEmpty() ? QStringLiteral("tools/list")
                                             : tr("tools/list, page %1").arg(m_cursors.size() + 1);
    m_channel.call("tools/list", params, timed(name, &Session::listed));
}

void Session::listed(const Reply &reply)
{
    if (!reply.hasResult() || !reply.result().value(u"tools").isArray()) {
        refused(reply);
        return;
    }
    const QJsonArray tools = reply.result().value(u"tools").toArray();
    for (const QJsonValue tool : tools) {
        if (m_probe.tools.size() == MostTools) {
            cutShort(tr("The list stops at the limit of %1 tools.").arg(MostTools));
            return;
        }
        addTool(tool.toObject());
    }

    // An empty string is a cursor like any other.
    const QJsonValue cursor = reply.result().value(u"nextCursor");
    if (!cursor.isString()) {
        conclude(m_probe.tools.isEmpty() ? Probe::Outcome::NoTools : Probe::Outcome::Answered);
    } else if (m_cursors.contains(cursor.toString())) {
        cutShort(tr("The list stops where the server repeated a cursor."));
    } else if (m_cursors.size() + 1 == MostPages) {
        cutShort(tr("The list stops at the limit of %1 pages.").arg(MostPages));
    } else {
        m_cursors.insert(cursor.toString());
        requestTools({{"cursor", cursor}});
    }
}

void Session::addTool(const QJsonObject &tool)
{
    const QString name = oneLine(tool.value(u"name").toString());
    const QJsonObject schema = tool.value(u"inputSchema").toObject();
    QSet<QString> headers;
    if (name.isEmpty()
        || (m_probe.protocolVersion == Channel::StatelessRevision
            && !hasValidHeaderNames(schema, headers))) {
        ++m_skippedTools;
    } else if (!m_toolNames.contains(name)) {
        m_toolNames.insert(name);
        m_probe.tools.append({name, tool.value(u"title").toString(),
                              tool.value(u"description").toString(),
                              QJsonDocument(schema).toJson()});
    }
}

void Session::cutShort(const QString &why)
{
    m_probe.complete = false;
    m_probe.warnings.append(why);
    conclude(Probe::Outcome::Answered);
}

void Session::refused(const Reply &reply)
{
    conclude(outcomeOfRefusal(reply), sentence(refusalText(reply)));
}

void Session::conclude(Probe::Outcome outcome, const QString &detail)
{
    m_probe.outcome = outcome;
    m_probe.detail = detail;
    if (m_skippedTools > 0) {
        m_probe.warnings.append(
            tr("%n malformed tool(s) (was|were) left out.", nullptr, m_skippedTools));
    }
    if (!m_channel.hasSession()) {
        report();
        return;
    }
    m_channel.close([this, started = m_clock.now()](const Result<Reply> &reply) {
        const bool closed = reply && (reply->status / 100 == 2 || reply->status == 405);
        m_probe.steps.append({tr("close the session"),
                              std::chrono::milliseconds(started.msecsTo(m_clock.now())), closed,
                              closed ? QString() : tr("does not count against the server")});
        report();
    });
}

void Session::report()
{
    m_probe.time = m_clock.now();
    post(parent(), std::bind_front(m_done, m_probe));
    deleteLater();
}

} // namespace sandscope::mcp
