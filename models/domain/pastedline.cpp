#include "models/domain/pastedline.h"

#include <QRegularExpression>
#include <QUrl>

#include <algorithm>

namespace sandscope {
namespace {

constexpr auto AnyCase = QRegularExpression::CaseInsensitiveOption;
/// Fewer words than this may well be a filter that happens to find nothing.
constexpr qsizetype WordsOfALine = 3;

/// The keys of entries, by a word in lower case.
using Index = QMultiHash<QString, QString>;

QStringList linksIn(const QString &text)
{
    static const QRegularExpression link(R"(https?://[^\s"'<>|\\()\[\]]*[\w/=])", AnyCase);
    QStringList links;
    for (const QRegularExpressionMatch &match : link.globalMatch(text))
        links << match.captured();
    links.removeDuplicates();
    return links;
}

QStringList wordsIn(const QString &text)
{
    static const QRegularExpression between(R"([^\w-]+)");
    return text.toLower().split(between, Qt::SkipEmptyParts);
}

QSet<QString> entriesWithIds(const QString &text, const Fleet &fleet, const FleetContext &context)
{
    const QStringList list = wordsIn(text);
    const QSet<QString> words(list.cbegin(), list.cend());
    const auto isMentioned = [&words](const QString &id) { return words.contains(id.toLower()); };
    QSet<QString> keys;
    for (const Subject &subject : allSubjects(fleet)) {
        const Sandbox &sandbox = subject.sandbox();
        QStringList ids{sandbox.routingKey, sandbox.id == sandbox.name ? QString() : sandbox.id};
        for (const Part &part : sandbox.parts)
            ids << part.server().id;
        for (const RouteGroupPtr &group : context.routeGroupsOf(*subject.entry))
            ids << group->routingKey;
        if (std::ranges::any_of(ids, isMentioned))
            keys << subject.key();
    }
    return keys;
}

QSet<QString> entriesWithLinks(const QString &text, const Fleet &fleet, const FleetContext &context)
{
    constexpr qsizetype MostLinks = 20; // Each costs a pass over the fleet.
    QSet<QString> keys;
    for (const QString &link : linksIn(text).mid(0, MostLinks)) {
        Filter filter({{.field = FilterField::Link, .link = link}});
        filter.setContext(context);
        for (const Subject &subject : filter.matching(fleet, {}))
            keys << subject.key();
    }
    return keys;
}

/// A pod is named after its sandbox, with at least three more pieces.
QList<QString> entriesNamed(QString word, const Index &names)
{
    constexpr int PiecesOfAPod = 3;
    if (names.contains(word))
        return names.values(word);
    constexpr qsizetype LongestPodName = 253;
    word = word.size() > LongestPodName ? QString() : word.section(u'-', 0, -1 - PiecesOfAPod);
    while (!word.isEmpty() && !names.contains(word))
        word.truncate(word.lastIndexOf(u'-'));
    return names.values(word);
}

QSet<QString> entriesWithNames(const QStringList &tokens, const Fleet &fleet,
                               const FleetContext &context)
{
    Index names;
    for (const Subject &subject : allSubjects(fleet)) {
        names.insert(subject.sandbox().name.toLower(), subject.key());
        for (const RouteGroupPtr &group : context.routeGroupsOf(*subject.entry))
            names.insert(group->name.toLower(), subject.key());
    }
    QSet<QString> words;
    for (const QString &token : tokens) {
        if (tokens.size() < WordsOfALine && names.contains(token.toLower()))
            continue;
        // Of a link, only the end can be a name: the rest holds hosts, owners and repositories.
        const QStringList links = linksIn(token);
        for (const QString &word :
             wordsIn(links.isEmpty() ? token : QUrl(links.first()).fileName()))
            words << word;
    }
    QSet<QString> keys;
    for (const QString &word : std::as_const(words)) {
        for (const QString &key : entriesNamed(word, names))
            keys << key;
    }
    return keys;
}

} // namespace

std::optional<Filter> filterForPastedLine(const ParsedFilter &parsed, const Fleet &fleet,
                                          const FleetContext &context, const QDateTime &now)
{
    if (parsed.looseWords.isEmpty()
        || (parsed.looseWords.size() < WordsOfALine && parsed.hasFields))
        return std::nullopt;
    Filter asParsed = parsed.filter;
    asParsed.setContext(context);
    const auto isFoundIn = [&](const SnapshotPtr &snapshot) {
        return std::ranges::any_of(snapshot->entries, [&](const EntryPtr &entry) {
            return asParsed.matches(*snapshot, *entry, now);
        });
    };
    const auto isLoose = [&parsed](const QString &term) {
        return parsed.looseWords.contains(term);
    };
    if (std::ranges::none_of(parsed.ignored, isLoose) && std::ranges::any_of(fleet, isFoundIn))
        return std::nullopt;

    // A name may be there by chance, so it counts only where no id and no link does.
    const QString text = parsed.looseWords.join(u' ');
    QSet<QString> keys =
        entriesWithIds(text, fleet, context) | entriesWithLinks(text, fleet, context);
    if (keys.isEmpty())
        keys = entriesWithNames(parsed.looseWords, fleet, context);
    if (keys.isEmpty())
        return std::nullopt;
    return Filter({{.field = FilterField::Entries, .entryKeys = keys}});
}

QString unlistedId(const ParsedFilter &parsed, const Fleet &fleet, const FleetContext &context)
{
    static const QRegularExpression uuid(R"(\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b)",
                                         AnyCase);
    const QString text = parsed.looseWords.join(u' ');
    QStringList ids;
    for (const QString &link : linksIn(text))
        ids << context.nameInLink(link);
    ids << uuid.match(text).captured();
    ids.removeAll(QString());
    return !ids.isEmpty() && lookUp(fleet, ids.first()).isEmpty() ? ids.first() : QString();
}

} // namespace sandscope
