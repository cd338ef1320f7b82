#include "models/domain/filterparser.h"

#include "models/core/times.h"
#include "models/core/tr.h"

#include <QRegularExpression>
#include <QSet>
#include <QUrlQuery>

namespace sandscope {
namespace {

using Field = FilterTerm::Field;

const QMap<QString, Field> &valueFields()
{
    static const QMap<QString, Field> fields{{"benchmark", Field::Benchmark},
                                             {"cluster", Field::Cluster},
                                             {"connection", Field::Connection},
                                             {"finding", Field::Finding},
                                             {"health", Field::Health},
                                             {"is", Field::Problem},
                                             {"label", Field::Label},
                                             {"provider", Field::Provider},
                                             {"reason", Field::Reason},
                                             {"server", Field::Server},
                                             {"tag", Field::Tag}};
    return fields;
}

QString unquoted(QString text)
{
    return text.remove(u'"');
}

tl::unexpected<QString> problem(const QString &text)
{
    return tl::unexpected<QString>(text);
}

using TermResult = tl::expected<FilterTerm, QString>;

TermResult healthTerm(const QString &value)
{
    for (const Health health : AllHealths) {
        if (value == healthId(health) || value == healthTitle(health).toLower())
            return FilterTerm{.field = Field::Health, .value = healthId(health)};
    }
    return problem(Tr::tr("health: takes ok, starting, degraded, failed or unknown."));
}

TermResult fieldTerm(const QString &name, const QString &value)
{
    if (!valueFields().contains(name)) {
        return problem(Tr::tr("There is no field \"%1\". The fields are %2; put other text with a "
                              "colon in quotes.")
                           .arg(name, valueFields().keys().join(u", ")));
    }
    const Field field = valueFields().value(name);
    if (field == Field::Health)
        return healthTerm(value.toLower());
    if (field == Field::Problem) {
        if (value.toLower() == u"problem")
            return FilterTerm{.field = Field::Problem};
        if (value.toLower() == u"stale")
            return FilterTerm{.field = Field::Stale};
        return problem(Tr::tr("is: takes problem or stale."));
    }
    if (value.isEmpty())
        return problem(Tr::tr("%1: needs a value.").arg(name));
    FilterTerm term{.field = field, .value = value};
    if (const qsizetype equals = value.indexOf(u'='); field == Field::Label && equals >= 0) {
        term.value = value.left(equals);
        term.rest = value.sliced(equals + 1);
        if (term.value.isEmpty() || term.rest->isEmpty())
            return problem(Tr::tr("label: takes a key, or key=value."));
    }
    return term;
}

TermResult timeTerm(const QString &name, const QString &comparison, const QString &value)
{
    const std::optional<std::chrono::seconds> span = parseDuration(value);
    if (!span || comparison == u":")
        return problem(Tr::tr("%1 takes < or > and a span in s, m, h, d or w: %1>2h.").arg(name));
    return FilterTerm{.field = name == u"age" ? Field::Age : Field::Expires,
                      .below = comparison == u"<",
                      .span = *span};
}

TermResult positiveTerm(const QString &token)
{
    constexpr auto AnyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression link(R"(\A[<"']?(https?://.*?)[>"']?\z)", AnyCase);
    static const QRegularExpression time(R"(\A(age|expires)([<>:])=?(.*)\z)", AnyCase);
    static const QRegularExpression field(R"(\A([a-z]+):(.*)\z)", AnyCase);
    static const QRegularExpression port(R"(\A\d+\z)");

    if (const auto match = link.match(token); match.hasMatch()) {
        const QString url = match.captured(1);
        return FilterTerm{.field = Field::Link, .value = sandboxInLink(url), .rest = url};
    }
    if (const auto match = time.match(token); match.hasMatch())
        return timeTerm(match.captured(1).toLower(), match.captured(2), match.captured(3));
    if (const auto match = field.match(token); match.hasMatch()) {
        const QString name = match.captured(1).toLower();
        if (valueFields().contains(name) || !match.captured(2).contains(port))
            return fieldTerm(name, unquoted(match.captured(2)));
    }
    if (unquoted(token).isEmpty())
        return problem(Tr::tr("A minus sign or a pair of quotes needs some text."));
    return FilterTerm{.value = unquoted(token)};
}

void collectValues(Field field, const Entry &entry, QSet<QString> &values)
{
    const Sandbox &sandbox = *entry.sandbox;
    if (field == Field::Provider)
        values << entry.source->provider;
    else if (field == Field::Connection)
        values << entry.source->name;
    else if (field == Field::Cluster)
        values << sandbox.cluster;
    else if (field == Field::Benchmark)
        values << sandbox.benchmark;
    else if (field == Field::Reason)
        values << sandbox.reason;

    if (field == Field::Label) {
        for (const Pair &label : sandbox.labels)
            values << label.name + u'=' + label.value;
    } else if (field == Field::Finding) {
        for (const Finding &finding : entry.findings)
            values << finding.id();
    } else if (field == Field::Server || field == Field::Tag) {
        for (const Part &part : sandbox.parts) {
            if (field == Field::Server && part.kind == Part::Kind::Server)
                values << part.name;
            else if (field == Field::Tag)
                values.unite({part.server().tags.begin(), part.server().tags.end()});
        }
    }
}

QSet<QString> valuesOf(Field field, const Fleet &fleet)
{
    QSet<QString> values;
    if (field == Field::Problem)
        return {"problem", "stale"};
    if (field == Field::Health) {
        for (const Health health : AllHealths)
            values << healthId(health);
        return values;
    }
    for (const SnapshotPtr &snapshot : fleet) {
        for (const EntryPtr &entry : snapshot->entries)
            collectValues(field, *entry, values);
    }
    values.remove({});
    return values;
}

} // namespace

ParsedFilter parseFilter(const QString &text)
{
    static const QRegularExpression tokens(R"((?:[^\s"]++|"[^"]*+"?)++)");
    QList<FilterTerm> terms;
    QStringList problems;
    for (const QRegularExpressionMatch &match : tokens.globalMatch(text)) {
        const QString token = match.captured();
        const bool negated = token.startsWith(u'-');
        TermResult term = positiveTerm(negated ? token.sliced(1) : token);
        if (!term) {
            problems.append(term.error());
            continue;
        }
        if (token.count(u'"') % 2 != 0)
            problems.append(Tr::tr("A quote is not closed."));
        term->negated = negated;
        term->typed = token;
        terms.append(*term);
    }
    return {Filter(terms), problems};
}

QStringList filterCompletions(const QString &beginning, const Fleet &fleet)
{
    const QString sign = beginning.startsWith(u'-') ? QString(u'-') : QString();
    const QString typed = beginning.sliced(sign.size());
    const QString name = typed.section(u':', 0, 0).toLower();
    QStringList terms;
    if (!typed.contains(u':')) {
        terms = QStringList{"age>2h", "expires<1d"};
        for (const QString &field : valueFields().keys())
            terms << field + u':';
    } else if (valueFields().contains(name)) {
        for (const QString &value : valuesOf(valueFields().value(name), fleet))
            terms << name + u':' + (value.contains(u' ') ? u'"' + value + u'"' : value);
    }
    QStringList completions;
    for (const QString &term : std::as_const(terms)) {
        if (term.size() > typed.size() && term.startsWith(typed, Qt::CaseInsensitive))
            completions << sign + term;
    }
    completions.sort(Qt::CaseInsensitive);
    return completions;
}

QString sandboxInLink(const QString &link)
{
    static const QRegularExpression dashboard("/sandbox/(?:name|id)/([^/]+)");
    static const QRegularExpression preview(R"(\A[^.]+?--([^.]+)\.preview\.)");
    const QUrl url(link);
    if (const auto match = dashboard.match(url.path()); match.hasMatch())
        return match.captured(1);
    if (const auto match = preview.match(url.host()); match.hasMatch())
        return match.captured(1);
    return QUrlQuery(url).queryItemValue("local_sandbox_id");
}

} // namespace sandscope
