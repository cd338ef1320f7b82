#pragma once

#include "models/domain/sandbox.h"

// What is fetched on demand to back a finding up.
namespace sandscope {

struct LogLine
{
    QDateTime time;
    QString stamp; ///< The time as sent, which is finer than a millisecond.
    QString container;
    QString text;
};

/// Whose log to read.
struct LogTarget
{
    Part::Kind kind = Part::Kind::Fork; ///< A fork or a resource.
    QString name;
    QString step; ///< Of a resource. Empty for all the steps that create it.

    bool operator==(const LogTarget &) const = default;
};

struct Job
{
    QString name;
    QString phase;
    qint64 attempt = 0;
    QDateTime created;
    QDateTime started;
    QDateTime finished;
    std::optional<qint64> exitCode;
    QString cause;
};

struct Check
{
    QString name;
    QStringList errors;

    bool failed() const { return !errors.isEmpty(); }
};

struct TestExecution
{
    QString id;
    QString name;
    QString phase;
    QString cause;
    QDateTime created;
    QList<Check> checks;
    Tally diffs;
};

struct TestPage
{
    QList<TestExecution> executions;
    QString nextCursor; ///< Empty on the last page.
};

struct Devbox
{
    QString id;
    QString name;
    QString user;
    QString platform;
};

/// How many pods of a workload have the routing sidecar: "ok", "missing" or "needs_update".
struct MeshWorkload
{
    Workload workload;
    Tally pods;
};

} // namespace sandscope
