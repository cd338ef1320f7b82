#pragma once

#include "models/domain/snapshot.h"

namespace sandscope {

/// The sandboxes that share one cause.
struct Incident
{
    QString key; ///< See incidentKey().
    /// That of the sandbox about which most was read. The others may differ in part and commands.
    Cause cause;
    Health health = Health::Unknown; ///< The worst among the sandboxes.
    QList<Subject> subjects;         ///< Never empty, and in the order given.

    /// "22 sandboxes on eu-west-1".
    QString extent() const;
    /// "22 sandboxes on eu-west-1: Image pull refused, 403".
    QString text() const;
};

struct Incidents
{
    /// The largest first, and among equals the most urgent.
    QList<Incident> ranked;
    /// The sandboxes that have a problem and no cause so far.
    QList<Subject> unexplained;
};

/// Equal for causes that are one incident, and stable across polls.
QString incidentKey(const Cause &cause);

/// Groups the sandboxes that have a problem by the cause in their diagnosis.
Incidents findIncidents(const QList<Subject> &subjects);

} // namespace sandscope
