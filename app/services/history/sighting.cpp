#include "app/services/history/sighting.h"

#include "models/core/json.h"
#include "models/core/printable.h"
#include "models/core/redactor.h"
#include "models/core/text.h"
#include "models/core/tr.h"
#include "models/domain/assessment.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace sandscope {
namespace {

using Fact = Sighting::Fact;
using Facts = Sighting::Facts;
using Kind = Change::Kind;

constexpr qsizetype LongestText = 400;

QString kept(const QString &text)
{
    return clipped(oneLine(text), LongestText);
}

/// Sixteen bits tell that a value has changed, and are too few to find the value from. The salt
/// hides that two sandboxes share one.
QString fingerprint(const QString &salt, const QString &value)
{
    const QByteArray hash =
        QCryptographicHash::hash(QString(salt + value).toUtf8(), QCryptographicHash::Sha256);
    return QString::fromLatin1(hash.left(2).toHex());
}

QString topicOf(Setting::Group group)
{
    static const std::array<QString, 8> topics{"image",     "variable", "file", "patch",
                                               "parameter", "argument", "auth", "metadata"};
    return topics.at(size_t(group));
}

QString keyOf(const Fact &fact)
{
    return fact.partKey + u'\n' + fact.topic + u'\n' + fact.detail;
}

Facts specOf(const Entry &entry)
{
    Facts spec;
    const auto add = [&](const Part &part, const QString &topic, const QString &name,
                         const QString &value, bool secret = false) {
        if (value.isEmpty() && !secret)
            return;
        Fact fact{part.key, kept(part.name), topic, kept(name)};
        const bool hidden = secret || value.size() > LongestText;
        fact.value = hidden ? Redactor::mask() : oneLine(value);
        fact.token = hidden ? fingerprint(entry.key + keyOf(fact), value) : QString();
        spec.insert(keyOf(fact), fact);
    };
    const Sandbox &sandbox = *entry.sandbox;
    add({}, "cluster", {}, sandbox.cluster);
    add({}, "benchmark", {}, sandbox.benchmark);
    for (const Pair &label : sandbox.labels)
        add({}, "label", label.name, label.value);
    for (const Part &part : sandbox.parts) {
        spec.insert(part.key, {part.key, kept(part.name), partKindId(part.kind), kept(part.name),
                               Redactor::mask()});
        add(part, "workload", {}, part.workload.path());
        // The target of a fork repeats its images.
        add(part, "target", {}, part.kind == Part::Kind::Fork ? QString() : part.target);
        for (const Setting &setting : part.settings) {
            const bool isUnnamed =
                setting.group == Setting::Group::Image && setting.name == Tr::tr("Image");
            add(part, topicOf(setting.group), isUnnamed ? QString() : setting.name, setting.value,
                setting.secret);
        }
    }
    return spec;
}

Fact problemOf(const Entry &entry)
{
    if ((entry.health != Health::Failed && entry.health != Health::Degraded)
        || entry.findings.isEmpty())
        return {};
    // A finding tells of the status alone. A diagnosis may quote a log, which is never stored.
    const Finding &finding = entry.findings.first();
    const Part part = entry.sandbox->parts.value(entry.sandbox->indexOfPart(finding.partKey));
    return {.partKey = part.key,
            .part = kept(part.name),
            .topic = finding.id(),
            .detail = kept(finding.text()),
            .token = kept(entry.sandbox->reason)};
}

/// Whether a difference in `fact` says nothing new: its whole part came or went, or it is one of
/// the settings of a server, which only some replies have.
bool isIncidental(const QString &key, const Fact &fact, const Facts &before, const Facts &after)
{
    if (fact.partKey.isEmpty() || key == fact.partKey)
        return false;
    if (!before.contains(fact.partKey) || !after.contains(fact.partKey))
        return true;
    return after.value(fact.partKey).topic == partKindId(Part::Kind::Server)
           && before.contains(key) != after.contains(key);
}

QList<Change> specChanges(const Facts &before, const Facts &after)
{
    Facts all = before;
    all.insert(after);
    QList<Change> changes;
    for (const auto &[key, fact] : std::as_const(all).asKeyValueRange()) {
        const Fact old = before.value(key);
        const Fact now = after.value(key);
        if (old != now && !isIncidental(key, fact, before, after)) {
            changes.append({.kind = Kind::Spec,
                            .part = fact.part,
                            .topic = fact.topic,
                            .detail = fact.detail,
                            .from = old.value,
                            .to = now.value});
        }
    }
    return changes;
}

QJsonArray factJson(const Fact &fact)
{
    return {fact.partKey, fact.part, fact.topic, fact.detail, fact.value, fact.token};
}

Fact factFrom(const QJsonValue &json)
{
    return {json[0].toString(), json[1].toString(), json[2].toString(),
            json[3].toString(), json[4].toString(), json[5].toString()};
}

QJsonObject factsJson(const Facts &facts)
{
    QJsonObject json;
    for (const auto &[key, fact] : facts.asKeyValueRange())
        json.insert(key, factJson(fact));
    return json;
}

Facts factsFrom(const QJsonObject &json)
{
    Facts facts;
    for (auto member = json.begin(); member != json.end(); ++member)
        facts.insert(member.key(), factFrom(member.value()));
    return facts;
}

Health healthOf(const Probe &probe)
{
    if (probe.answered())
        return probe.missingTools.isEmpty() ? Health::Ok : Health::Degraded;
    return probe.outcome == Probe::Outcome::Failed ? Health::Failed : Health::Unknown;
}

} // namespace

QByteArray Sighting::toJson() const
{
    return QJsonDocument({{"name", name},
                          {"health", healthId(health)},
                          {"status", status},
                          {"problem", factJson(problem)},
                          {"spec", factsJson(spec)},
                          {"parts", factsJson(parts)},
                          {"probes", factsJson(probes)}})
        .toJson(QJsonDocument::Compact);
}

std::optional<Sighting> Sighting::fromJson(const QByteArray &json)
{
    const QJsonObject root = json::parse(json).toObject();
    const std::optional<Health> health = healthFromId(root.value(u"health").toString());
    if (!health)
        return std::nullopt;
    return Sighting{root.value(u"name").toString(),
                    *health,
                    root.value(u"status").toString(),
                    factFrom(root.value(u"problem")),
                    factsFrom(root.value(u"spec").toObject()),
                    factsFrom(root.value(u"parts").toObject()),
                    factsFrom(root.value(u"probes").toObject())};
}

std::optional<Health> healthFromId(const QString &id)
{
    const auto *found = std::ranges::find(AllHealths, id, healthId);
    return found == AllHealths.end() ? std::nullopt : std::optional(*found);
}

Sighting sightingOf(const Snapshot &snapshot, const Entry &entry)
{
    Entry plain = entry;
    if (!entry.probes.isEmpty() || !entry.drops.isEmpty()) {
        plain.probes.clear();
        plain.drops.clear();
        assess(plain, snapshot.serviceTime(snapshot.lastSuccess));
    }
    Sighting sighting{kept(entry.sandbox->name), plain.health, plain.statusText(), problemOf(plain),
                      specOf(entry)};
    for (const Part &part : entry.sandbox->parts) {
        if (const std::optional<Health> health = plain.partHealth(part)) {
            sighting.parts.insert(part.key, {.part = kept(part.name),
                                             .value = plain.partStatusText(part),
                                             .token = healthId(*health)});
        }
    }
    return sighting;
}

Change firstChange(Change::Kind kind, const Sighting &sighting)
{
    return {.kind = kind,
            .part = sighting.problem.part,
            .topic = sighting.problem.topic,
            .detail = sighting.problem.detail,
            .to = sighting.status,
            .after = sighting.health};
}

QList<Change> changesBetween(const Sighting &before, const Sighting &after)
{
    QList<Change> changes = specChanges(before.spec, after.spec);
    QString named; // The part that the line about the whole sandbox already tells of.
    if (before.health != after.health || before.problem.topic != after.problem.topic
        || before.problem.token != after.problem.token) {
        const Fact &about = after.problem.topic.isEmpty() ? before.problem : after.problem;
        named = about.partKey;
        Change &change = changes.emplaceBack(firstChange(Kind::Health, after));
        change.part = about.part;
        change.from = before.status;
        change.before = before.health;
    }
    for (const auto &[key, now] : after.parts.asKeyValueRange()) {
        const Fact old = before.parts.value(key, now);
        const bool failed =
            old.token == healthId(Health::Failed) || now.token == healthId(Health::Failed);
        if (old.token != now.token && failed && key != named) {
            changes.append({.kind = Kind::PartHealth,
                            .part = now.part,
                            .from = old.value,
                            .to = now.value,
                            .before = healthFromId(old.token),
                            .after = healthFromId(now.token)});
        }
    }
    return changes;
}

QList<Change> addProbes(Sighting &sighting, const Entry &entry)
{
    QList<Change> changes;
    for (const Part &part : entry.sandbox->parts) {
        const ProbePtr probe = entry.probes.value(part.key);
        const Fact old = sighting.probes.value(part.key);
        // A probe comes again, with the same time, once its tools have been compared.
        if (!probe || probe->time.toMSecsSinceEpoch() < old.token.toLongLong())
            continue;
        const QString result = probe->summary();
        sighting.probes.insert(
            part.key, {.value = result, .token = QString::number(probe->time.toMSecsSinceEpoch())});
        if (result != old.value) {
            changes.append({.kind = Kind::Probe,
                            .time = probe->time,
                            .part = kept(part.name),
                            .topic = probe->outcomeId(),
                            .from = old.value,
                            .to = result,
                            .after = healthOf(*probe)});
        }
    }
    return changes;
}

} // namespace sandscope
