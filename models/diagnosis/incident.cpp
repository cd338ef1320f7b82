#include "models/diagnosis/incident.h"

#include "models/core/text.h"
#include "models/core/tr.h"

#include <QHash>

#include <algorithm>

namespace sandscope {

QString Incident::extent() const
{
    const QString count = sandboxCount(subjects.size());
    return cause.place.isEmpty() ? count : Tr::tr("%1 on %2").arg(count, cause.place);
}

QString Incident::text() const
{
    return Tr::tr("%1: %2").arg(extent(), cause.title);
}

QString incidentKey(const Cause &cause)
{
    return cause.id + u'\n' + cause.place + u'\n' + cause.signature;
}

Incidents findIncidents(const QList<Subject> &subjects)
{
    Incidents incidents;
    QHash<QString, qsizetype> positions;
    QHash<QString, Diagnosis::Depth> depths;
    for (const Subject &subject : subjects) {
        const Entry &entry = *subject.entry;
        if (!entry.isProblem())
            continue;
        if (!entry.diagnosis || !entry.diagnosis->cause) {
            incidents.unexplained.append(subject);
            continue;
        }
        const Cause &cause = *entry.diagnosis->cause;
        const QString key = incidentKey(cause);
        if (!positions.contains(key)) {
            positions.insert(key, incidents.ranked.size());
            incidents.ranked.append({.key = key, .cause = cause, .health = entry.health});
        }
        Incident &incident = incidents.ranked[positions.value(key)];
        incident.health = std::min(incident.health, entry.health);
        if (entry.diagnosis->depth > depths.value(key))
            incident.cause = cause;
        depths[key] = std::max(depths.value(key), entry.diagnosis->depth);
        incident.subjects.append(subject);
    }
    // The key settles ties, so that the order does not change from one poll to the next.
    std::ranges::sort(incidents.ranked, {}, [](const Incident &incident) {
        return std::tuple(-incident.subjects.size(), incident.health, incident.key);
    });
    return incidents;
}

} // namespace sandscope
