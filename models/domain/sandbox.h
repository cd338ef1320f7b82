#pragma once

#include <QDateTime>
#include <QStringList>

#include <memory>
#include <optional>

// What a service said about a sandbox, with no judgement added. Free text has already been through
// the redactor. Only `Sandbox::id`, `raw`, `secrets`, `Server::url` and secret settings have not.
namespace sandscope {

class Redactor;

struct Pair
{
    QString name;
    QString value;

    bool operator==(const Pair &) const = default;
};

/// One configured value of a part or of a middleware.
struct Setting
{
    enum class Group { Image, Environment, File, Patch, Parameter, Argument, AuthData, Metadata };

    Group group = Group::Environment;
    QString name;
    QString value;
    bool secret = false;
};

struct Tunnel
{
    enum class State { NotReported, NeverConnected, Dropped, Connected };

    State state = State::NotReported;
    QDateTime lastCheck;
    QDateTime lastConnected;
};

/// A Kubernetes workload.
struct Workload
{
    QString kind;
    QString nameSpace;
    QString name;

    /// "shop/payments".
    QString path() const;
};

/// An MCP server. Its status describes the lease, and does not prove that the server answers.
struct Server
{
    QString id;
    QString url;
    QString status;
    QString benchmark;
    QDateTime updated;
    QStringList tags;
};

/// A child of a sandbox.
struct Part
{
    enum class Kind { Fork, Local, Virtual, Resource, Forward, Server };

    Kind kind = Kind::Fork;
    QString key; ///< Unique within the sandbox and stable across polls.
    QString name;
    QString target; ///< Images of a fork, ports of a tunnel, or the plugin of a resource.
    Workload workload;
    QList<Setting> settings;
    Tunnel tunnel; ///< Of a local mapping or a forward.
    /// Of a server, and else null. It stands apart to keep the other parts small.
    std::shared_ptr<const Server> ownServer;

    /// An empty one unless the part is a server.
    const Server &server() const;
    void setServer(Server server);
    bool hasTunnel() const { return kind == Kind::Local || kind == Kind::Forward; }
};

struct PhaseCount
{
    QString phase;
    qint64 count = 0;

    bool operator==(const PhaseCount &) const = default;
};

/// Counts by phase or by outcome, in the order sent.
struct Tally
{
    QList<PhaseCount> counts;

    qint64 of(QStringView phase) const;
    qint64 total() const;

    bool operator==(const Tally &) const = default;
};

struct DevboxSession
{
    QString id;
    QDateTime created;
    QDateTime renewed;
    QDateTime validUntil;
};

struct DevboxConnection
{
    QString devbox;
    std::optional<DevboxSession> session;
};

struct ReportedTunnel
{
    Part::Kind kind = Part::Kind::Local;
    QString name;
    Tunnel tunnel;
};

/// The status of a sandbox of workloads.
struct Readiness
{
    bool ready = false;
    bool progressing = false;
    QString reason;
    QString message;
    QDateTime deletion;
    std::optional<DevboxConnection> connection;
    QList<ReportedTunnel> tunnels;
    Tally jobs;
    Tally tests;
    Tally checks; ///< "passed" and "failed".
    Tally diffs;  ///< "green", "yellow" and "red".
};

struct Endpoint
{
    QString name;
    QString url;
    QString target;
    QString baselineUrl;
};

struct Middleware
{
    QString name;
    QStringList matches;
    QList<Setting> arguments;
};

struct Sandbox
{
    enum class Kind {
        Workloads, ///< Forks of workloads in a cluster, with a readiness.
        Machine,   ///< A leased machine with several servers. Its id is a credential.
        Hosted,    ///< One leased server.
    };

    enum class Depth {
        Whole,
        Row, ///< Enough for its health, its findings and its row in a table, and no more.
    };

    Kind kind = Kind::Workloads;
    Depth depth = Depth::Whole;
    QString id;   ///< What the service calls it.
    QString name; ///< What we show.
    QDateTime created;
    QString createdAsSent; ///< Set only when the time could not be read.
    QDateTime updated;
    QList<Part> parts;

    QString description;
    QString cluster;
    QString routingKey;
    QString ttl;
    QString devboxId;
    QList<Pair> labels;
    QList<Endpoint> endpoints;
    QList<Middleware> middleware;
    std::optional<Readiness> readiness;

    QString leaseStatus;
    QString benchmark;

    QByteArray raw;      ///< The JSON as it was received.
    QStringList secrets; ///< The values to keep out of free text.

    QDateTime expires() const { return readiness ? readiness->deletion : QDateTime(); }
    /// The cluster or the benchmark.
    QString place() const { return kind == Kind::Workloads ? cluster : benchmark; }
    /// Teaches `redactor` what to hide of this sandbox.
    void addSecretsTo(Redactor &redactor) const;
    /// The devbox that its tunnels end at.
    QString devbox() const;
    std::optional<QString> label(QStringView key) const;
    /// -1 when there is no such part.
    qsizetype indexOfPart(const QString &key) const;
};

using SandboxPtr = std::shared_ptr<const Sandbox>;

/// The stable name in JSON.
QString partKindId(Part::Kind kind);
QString partKindTitle(Part::Kind kind);
QString tunnelStateTitle(Tunnel::State state);

/// Gives every part its key, numbering those that would share one.
void assignPartKeys(QList<Part> &parts);

} // namespace sandscope
