#pragma once

#include <QDateTime>
#include <QHash>
#include <QStringList>

#include <chrono>
#include <memory>

namespace sandscope {

struct Tool
{
    QString name;
    QString title;
    QString description;
    QByteArray inputSchema; ///< JSON.
};

struct ProbeStep
{
    QString name;
    std::chrono::milliseconds duration{};
    bool succeeded = false;
    QString detail;
};

/// What an MCP server answered to a handshake and a request for its tools.
struct Probe
{
    enum class Outcome { Answered, NoTools, NeedsCredentials, Unreachable, Failed };

    /// How long an answer counts. A failure counts until the next probe.
    static constexpr std::chrono::minutes Lifetime{10};

    Outcome outcome = Outcome::Failed;
    QString detail; ///< Why it did not answer.
    QDateTime time;
    QDateTime serverUpdated; ///< The server's `updated_at` when it was probed.
    QList<ProbeStep> steps;
    QString serverName;
    QString serverVersion;
    QString protocolVersion;
    QList<Tool> tools;
    bool complete = true; ///< False when the list of tools was cut short.
    QStringList warnings;

    bool answered() const { return outcome == Outcome::Answered || outcome == Outcome::NoTools; }
    /// "13 tools", "Needs credentials".
    QString summary() const;
    /// The stable name of the outcome in JSON.
    QString outcomeId() const;
};

using ProbePtr = std::shared_ptr<const Probe>;

/// By the key of the part.
using Probes = QHash<QString, ProbePtr>;

} // namespace sandscope
