#pragma once

#include "models/domain/changes.h"
#include "models/domain/snapshot.h"

#include <QMap>

namespace sandscope {

/// What is remembered of a sandbox in order to tell what has changed. It holds no secret.
struct Sighting
{
    /// A value of the spec, or the state of a part.
    struct Fact
    {
        QString partKey;
        QString part;
        QString topic;
        QString detail;
        QString value; ///< As it may be shown.
        QString token; ///< Compared along with `value`: the fingerprint of a secret, or a health.

        bool operator==(const Fact &) const = default;
    };
    using Facts = QMap<QString, Fact>;

    QString name;
    Health health = Health::Unknown;
    QString status;
    Fact problem; ///< The first finding, while the sandbox is failing or degraded.
    Facts spec;
    Facts parts;  ///< The tunnels and servers.
    Facts probes; ///< The last result for each server.

    QByteArray toJson() const;
    /// Absent for what cannot be read.
    static std::optional<Sighting> fromJson(const QByteArray &json);
};

/// The reverse of healthId().
std::optional<Health> healthFromId(const QString &id);

/// The health is that of the status alone. Probes and counts of dropped tunnels differ from one
/// running copy to the next, which would record each other's view as a change.
Sighting sightingOf(const Snapshot &snapshot, const Entry &entry);

/// These leave the time and the sandbox for the caller to fill in. The spec comes first.
QList<Change> changesBetween(const Sighting &before, const Sighting &after);
Change firstChange(Change::Kind kind, const Sighting &sighting);

/// Adds the probes that are newer than those of `sighting`, and returns the results that differ.
QList<Change> addProbes(Sighting &sighting, const Entry &entry);

} // namespace sandscope
