#include "models/domain/filter.h"

#include "models/core/times.h"

#include <QRegularExpression>
#include <QUrl>

#include <algorithm>

namespace sandscope {
namespace {

using Field = FilterTerm::Field;

char16_t folded(QChar character)
{
    const char16_t code = character.unicode();
    if (code >= 0x80)
        return character.toCaseFolded().unicode();
    return code >= u'A' && code <= u'Z' ? char16_t(code + (u'a' - u'A')) : code;
}

// QString::contains() looks up the case of every character, and takes several times as long.
bool has(const QString &text, const QString &word)
{
    if (word.isEmpty() || word.front().isSurrogate())
        return text.contains(word, Qt::CaseInsensitive);
    const char16_t first = folded(word.front());
    for (qsizetype at = 0; at + word.size() <= text.size(); ++at) {
        if (folded(text.at(at)) == first
            && QStringView(text).sliced(at).startsWith(word, Qt::CaseInsensitive))
            return true;
    }
    return false;
}

bool same(const QString &left, const QString &right)
{
    return left.size() == right.size() && left.compare(right, Qt::CaseInsensitive) == 0;
}

bool anyHas(const QStringList &texts, const QString &word)
{
    return std::ranges::any_of(texts, [&](const QString &text) { return has(text, word); });
}

bool isNamed(const Sandbox &sandbox, const QString &word)
{
    return !word.isEmpty()
           && (same(sandbox.name, word) || same(sandbox.id, word)
               || same(sandbox.routingKey, word));
}

bool hasText(const Entry &entry, const QString &word)
{
    const Sandbox &sandbox = *entry.sandbox;
    if (has(sandbox.name, word) || has(sandbox.place(), word) || has(sandbox.description, word)
        || sandbox.routingKey.startsWith(word, Qt::CaseInsensitive)
        || sandbox.id.startsWith(word, Qt::CaseInsensitive))
        return true;
    if (entry.health != Health::Ok && entry.health != Health::Degraded && has(sandbox.reason, word))
        return true;
    const auto inLabel = [&](const Pair &label) { return has(label.value, word); };
    const auto inFinding = [&](const Finding &finding) {
        return finding.partKey.isEmpty() && has(finding.text(), word);
    };
    return std::ranges::any_of(sandbox.labels, inLabel)
           || std::ranges::any_of(entry.findings, inFinding);
}

bool hasLink(const Sandbox &sandbox, const FilterTerm &term)
{
    const auto leadsTo = [&](const Endpoint &endpoint) {
        return !endpoint.url.isEmpty()
               && (*term.rest + u'/').startsWith(endpoint.url + u'/', Qt::CaseInsensitive);
    };
    return isNamed(sandbox, term.value) || std::ranges::any_of(sandbox.endpoints, leadsTo);
}

bool holdsForSandbox(const FilterTerm &term, const Entry &entry)
{
    const Sandbox &sandbox = *entry.sandbox;
    switch (term.field) {
    case Field::Text:
        return hasText(entry, term.value);
    case Field::Link:
        return hasLink(sandbox, term);
    case Field::Provider:
        return has(entry.source->provider, term.value);
    case Field::Connection:
        return has(entry.source->name, term.value);
    case Field::Cluster:
        return has(sandbox.cluster, term.value);
    case Field::Reason:
        return has(sandbox.reason, term.value);
    case Field::Benchmark:
        return has(sandbox.benchmark, term.value);
    case Field::Label:
        return std::ranges::any_of(sandbox.labels, [&](const Pair &label) {
            return same(label.name, term.value) && (!term.rest || same(label.value, *term.rest));
        });
    case Field::Finding:
        return std::ranges::any_of(
            entry.findings, [&](const Finding &finding) { return has(finding.id(), term.value); });
    case Field::Problem:
        return entry.isProblem();
    default:
        return false;
    }
}

bool holdsForPart(const FilterTerm &term, const Entry &entry, const Part &part)
{
    switch (term.field) {
    case Field::Text: {
        const Finding *finding = entry.findingAbout(part);
        return has(part.name, term.value) || has(part.target, term.value)
               || has(part.workload.name, term.value) || anyHas(part.server().tags, term.value)
               || same(part.server().id, term.value)
               || (finding && has(finding->text(), term.value));
    }
    case Field::Link:
        return part.server().url == *term.rest;
    case Field::Server:
        return part.kind == Part::Kind::Server && has(part.name, term.value);
    case Field::Benchmark:
        return has(part.server().benchmark, term.value);
    case Field::Tag:
        return anyHas(part.server().tags, term.value);
    default:
        return false;
    }
}

bool needsPart(const FilterTerm &term, const Entry &entry)
{
    return !term.negated && (term.field == Field::Link || !holdsForSandbox(term, entry));
}

bool holdsForTime(const FilterTerm &term, const Sandbox &sandbox, const QDateTime &now)
{
    const QDateTime time = term.field == Field::Age ? sandbox.created : sandbox.expires;
    if (!time.isValid())
        return false;
    const auto span = term.field == Field::Age ? elapsed(time, now) : elapsed(now, time);
    return term.below ? span < term.span : span > term.span;
}

/// `part` is null where any part will do.
bool holds(const FilterTerm &term, const Snapshot &snapshot, const Entry &entry, const Part *part,
           const QDateTime &now)
{
    if (term.field == Field::Stale)
        return snapshot.isStale();
    if (term.field == Field::Age || term.field == Field::Expires)
        return holdsForTime(term, *entry.sandbox, snapshot.serviceTime(now));
    if (term.field == Field::Health) {
        const std::optional<Health> health = part ? entry.partHealth(*part) : entry.health;
        return health && healthId(*health) == term.value;
    }
    if (holdsForSandbox(term, entry))
        return true;
    if (part)
        return holdsForPart(term, entry, *part);
    return std::ranges::any_of(entry.sandbox->parts,
                               [&](const Part &any) { return holdsForPart(term, entry, any); });
}

} // namespace

Filter::Filter(QList<FilterTerm> terms)
    : m_terms(std::move(terms))
{}

bool Filter::matches(const Snapshot &snapshot, const Entry &entry, const QDateTime &now) const
{
    return std::ranges::all_of(m_terms, [&](const FilterTerm &term) {
        return holds(term, snapshot, entry, nullptr, now) != term.negated;
    });
}

bool Filter::matches(const Snapshot &snapshot, const Entry &entry, const Part &part,
                     const QDateTime &now) const
{
    return std::ranges::all_of(m_terms, [&](const FilterTerm &term) {
        return holds(term, snapshot, entry, &part, now) != term.negated;
    });
}

bool Filter::pointsAt(const Entry &entry, const Part &part) const
{
    return std::ranges::any_of(m_terms, [&](const FilterTerm &term) {
        return holdsForPart(term, entry, part) && needsPart(term, entry);
    });
}

bool Filter::pointsAtParts(const Entry &entry) const
{
    return std::ranges::any_of(m_terms, [&](const FilterTerm &term) {
        const auto isFound = [&](const Part &part) { return holdsForPart(term, entry, part); };
        return needsPart(term, entry) && std::ranges::any_of(entry.sandbox->parts, isFound);
    });
}

Subject Filter::target(const Fleet &fleet) const
{
    if (m_terms.size() != 1 || m_terms.first().negated)
        return {};
    const FilterTerm &term = m_terms.first();
    if (term.field != Field::Text && term.field != Field::Link)
        return {};
    QList<Subject> found;
    for (const SnapshotPtr &snapshot : fleet) {
        for (const EntryPtr &entry : snapshot->entries) {
            if (term.field == Field::Text ? isNamed(*entry->sandbox, term.value)
                                          : matches(*snapshot, *entry, {}))
                found.append({snapshot, entry});
        }
    }
    return found.size() == 1 ? found.first() : Subject();
}

QString Filter::memorableText() const
{
    // A UUID beyond its first group, a long hexadecimal id, a routing key, part of a URL, or
    // a word so long that it may be a key.
    static const QRegularExpression id(
        R"([0-9a-f]{8}-[0-9a-f]|[0-9a-f]{12}|\A(?=.*\d)[0-9a-z]{13}\z|://|_id=|\A[^:]{32}|\A[\w+/=]{20})",
        QRegularExpression::CaseInsensitiveOption);
    QStringList kept;
    for (const FilterTerm &term : m_terms) {
        if (!term.typed.contains(id))
            kept.append(term.typed);
    }
    return kept.join(u' ');
}

} // namespace sandscope
