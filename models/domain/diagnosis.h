#pragma once

#include <QDateTime>
#include <QStringList>

#include <memory>
#include <optional>

// Why a sandbox is unhealthy. All text in these values is already masked.

namespace sandscope {

/// One quoted line. Its id, "E1" and so on, is its position in the diagnosis.
struct Evidence
{
    enum class Source { Status, History, Log, Check, Job, Devbox, Cluster, Context, Probe };

    Source source = Source::Status;
    QString text;
    QString partKey; ///< The fork, resource or server that the line came from, if any.
    QString origin;  ///< Within the source: a log's container, a job's name, a test's name.

    bool operator==(const Evidence &) const = default;
};

/// Evidence that could not be read, and why.
struct UnreadEvidence
{
    Evidence::Source source = Evidence::Source::Status;
    QString text;

    bool operator==(const UnreadEvidence &) const = default;
};

struct Cause
{
    QString id;      ///< Stable; listed in the manual.
    QString title;   ///< A few words for a cell: "Crashes: missing MERCHANT_ID".
    QString text;    ///< One sentence.
    QString part;    ///< The name of the part at fault. May be empty.
    QString partKey; ///< Its key.
    QString next;
    QStringList commands; ///< Quoted for a shell.
    QString place;        ///< The cluster, baseline, devbox or machine that it lies in.
    /// The deciding line without its names, ids, tags and times. Sandboxes share a cause when the
    /// id, the place and the signature agree.
    QString signature;

    bool operator==(const Cause &) const = default;
};

/// One link of the chain from the service to a working sandbox.
struct Hop
{
    enum class State { Unknown, Passed, Broken };

    QString title;
    State state = State::Unknown; ///< Passed only where the data proves it.

    bool operator==(const Hop &) const = default;
};

struct Diagnosis
{
    /// How much was read. Each includes those before it.
    enum class Depth {
        Status, ///< What the list says. It costs no request.
        Logs,   ///< Logs, checks, jobs, devboxes and clusters.
        Full,   ///< The context and probes too, which are read only on request.
    };

    Depth depth = Depth::Status;
    std::optional<Cause> cause; ///< Absent when nothing shows one.
    QList<Evidence> evidence;   ///< The deciding line first.
    QList<UnreadEvidence> unread;
    QList<Hop> hops;

    bool operator==(const Diagnosis &) const = default;
};

using DiagnosisPtr = std::shared_ptr<const Diagnosis>;

/// "E1" for the first.
QString evidenceId(qsizetype index);
/// The stable name in JSON: "log".
QString evidenceSourceId(Evidence::Source source);

} // namespace sandscope
