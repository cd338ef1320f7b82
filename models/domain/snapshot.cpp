#include "models/domain/snapshot.h"

#include "models/core/tr.h"

#include <algorithm>

namespace sandscope {

QString Source::title() const
{
    if (kind == Kind::File)
        return Tr::tr("%1 (file)").arg(name);
    if (name.compare(providerTitle, Qt::CaseInsensitive) == 0)
        return providerTitle;
    return Tr::tr("%1 (%2)").arg(name, providerTitle);
}

bool Entry::isProblem() const
{
    return std::ranges::any_of(findings, &Finding::isProblem);
}

QString Entry::mainFindingText() const
{
    return findings.isEmpty() ? QString() : findings.first().text();
}

const Finding *Entry::findingAbout(const Part &part) const
{
    const auto found =
        std::ranges::find_if(findings, [&part](const Finding &any) { return any.isAbout(part); });
    return found == findings.end() ? nullptr : &*found;
}

QString Entry::statusText() const
{
    const bool isOurWord = health == Health::Degraded || health == Health::Starting;
    return isOurWord || status.isEmpty() ? healthTitle(health) : status;
}

std::optional<Health> Entry::partHealth(const Part &part) const
{
    if (part.hasTunnel()) {
        if (part.tunnel.state == Tunnel::State::NotReported)
            return Health::Unknown;
        return part.tunnel.state == Tunnel::State::Connected ? Health::Ok : Health::Failed;
    }
    if (part.kind != Part::Kind::Server)
        return std::nullopt;
    const ProbePtr probe = probes.value(part.key);
    if (probe && probe->outcome == Probe::Outcome::Failed)
        return Health::Failed;
    if (probe && probe->hasToolFault() && part.server().health != Health::Failed)
        return Health::Degraded;
    return part.server().health;
}

bool Entry::isUnproven(const Part &part) const
{
    const ProbePtr probe = probes.value(part.key);
    return part.kind == Part::Kind::Server && partHealth(part) == Health::Ok
           && !(probe && probe->answered());
}

bool Entry::isUnproven() const
{
    return health == Health::Ok && std::ranges::any_of(sandbox->parts, [this](const Part &part) {
               return isUnproven(part);
           });
}

QString Entry::partStatusText(const Part &part) const
{
    if (part.hasTunnel())
        return tunnelStateTitle(part.tunnel.state);
    if (part.kind != Part::Kind::Server)
        return {};
    if (partHealth(part) != part.server().health)
        return probes.value(part.key)->summary();
    return part.server().statusTitle;
}

QDateTime Snapshot::serviceTime(const QDateTime &ourTime) const
{
    return ourTime.addMSecs(clockOffset.count());
}

QString Snapshot::title() const
{
    if (section == Section::Main)
        return source->title();
    return section == Section::Hosted ? Tr::tr("Hosted") : Tr::tr("Not in the list");
}

QString Snapshot::fullTitle() const
{
    return section == Section::Main ? title() : source->title() + ", " + title().toLower();
}

QString Snapshot::stateText() const
{
    if (isLoading())
        return Tr::tr("Loading");
    if (error)
        return isStale() ? Tr::tr("Stale") : Tr::tr("Unavailable");
    return source->kind == Source::Kind::File ? Tr::tr("Saved") : Tr::tr("Live");
}

const Part *Subject::part() const
{
    const qsizetype index = partKey.isEmpty() ? -1 : sandbox().indexOfPart(partKey);
    return index < 0 ? nullptr : &sandbox().parts.at(index);
}

const Finding *Subject::mainFinding() const
{
    if (const Part *own = part())
        return entry->findingAbout(*own);
    return entry->findings.isEmpty() ? nullptr : &entry->findings.first();
}

Subject findSubject(const Fleet &fleet, const QString &entryKey)
{
    for (const SnapshotPtr &snapshot : fleet) {
        const auto found = std::ranges::find(snapshot->entries, entryKey, &Entry::key);
        if (found != snapshot->entries.end())
            return {snapshot, *found};
    }
    return {};
}

QList<Subject> allSubjects(const Fleet &fleet)
{
    QList<Subject> subjects;
    for (const SnapshotPtr &snapshot : fleet) {
        subjects.reserve(subjects.size() + snapshot->entries.size());
        for (const EntryPtr &entry : snapshot->entries)
            subjects.append({snapshot, entry});
    }
    return subjects;
}

QList<Subject> lookUp(const Fleet &fleet, const QString &nameOrId)
{
    QList<Subject> exact;
    QList<Subject> byPrefix;
    if (nameOrId.isEmpty())
        return exact;
    for (const Subject &subject : allSubjects(fleet)) {
        const Sandbox &sandbox = subject.sandbox();
        if (sandbox.name == nameOrId || sandbox.id == nameOrId || sandbox.routingKey == nameOrId)
            exact.append(subject);
        else if (sandbox.id.startsWith(nameOrId, Qt::CaseInsensitive))
            byPrefix.append(subject);
    }
    return exact.isEmpty() ? byPrefix : exact;
}

} // namespace sandscope
