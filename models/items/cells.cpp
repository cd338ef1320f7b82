#include "models/items/cells.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"
#include "models/report/describe.h"

using namespace std::chrono_literals;

namespace sandscope {
namespace {

QString sourceSummary(const Node &node, const QDateTime &now)
{
    const Snapshot &snapshot = *node.snapshot;
    if (snapshot.error)
        return failureText(snapshot, now);
    if (snapshot.isLoading())
        return Tr::tr("Waiting for the first reply…");
    QStringList parts{sandboxCount(snapshot.entries.size())};
    // The rows of its other sections are sorted first.
    for (const Node &child : node.children) {
        if (child.kind != Node::Kind::Source)
            break;
        parts << QString::number(child.snapshot->entries.size()) + u' '
                     + child.snapshot->title().toLower();
    }
    if (!snapshot.warnings.isEmpty())
        parts << Tr::tr("%1 unreadable").arg(snapshot.warnings.size());
    if (snapshot.source->kind == Source::Kind::File)
        parts << Tr::tr("not live");
    else if (elapsed(snapshot.lastSuccess, now) < 30s)
        parts << Tr::tr("updated just now");
    else
        parts << Tr::tr("updated %1").arg(relativeTime(snapshot.lastSuccess, now));
    return parts.join(u", ");
}

QString sourceText(const Node &node, Column column, const QDateTime &now)
{
    if (column == Column::Name)
        return node.snapshot->title();
    if (column == Column::Status)
        return node.snapshot->stateText();
    return column == Column::Problem ? sourceSummary(node, now) : QString();
}

QString groupText(const Group &group, Column column)
{
    if (column == Column::Name || column == Column::Holder)
        return group.title;
    if (column != Column::Status)
        return column == Column::Problem ? group.summary : QString();
    if (group.role == Group::Role::Warning)
        return Tr::tr("%n warning(s)", nullptr, group.counts.total());
    if (group.role == Group::Role::Remainder)
        return {};
    const Health worst = group.counts.worst();
    return QString::number(group.counts.of(worst)) + u' ' + healthTitle(worst).toLower();
}

QString problemText(const Node &node)
{
    if (const Finding *finding = cellFinding(node))
        return finding->text();
    // Under its sandbox, a part with nothing wrong says what it is.
    if (node.part && node.part->kind != Part::Kind::Server && node.parent->entry)
        return joined({partKindTitle(node.part->kind), node.part->target}, " · ");
    return {};
}

QString entryText(const Node &node, Column column)
{
    const Sandbox &sandbox = *node.entry->sandbox;
    const Part *part = node.part;
    // What a part shares with the sandbox above it is not repeated.
    const bool inherited = part && node.parent->entry;
    switch (column) {
    case Column::Name:
        return part ? part->name : sandbox.name;
    case Column::Holder:
    case Column::Sandbox:
        return sandbox.name;
    case Column::Status:
        return part ? node.entry->partStatusText(*part) : node.entry->statusText();
    case Column::Problem:
        return problemText(node);
    case Column::Target:
        return part ? part->target : QString();
    case Column::Where:
        return inherited ? part->workload.nameSpace : sandbox.place();
    case Column::Tags:
        return part ? part->server().tags.join(u", ") : QString();
    case Column::Connection:
        return inherited ? QString() : node.entry->source->name;
    case Column::RoutingKey:
        return inherited ? QString() : sandbox.routingKey;
    case Column::Description:
        return inherited ? QString() : sandbox.description;
    default:
        return {};
    }
}

QString timeText(const Node &node, Column column, const QDateTime &ourTime)
{
    const QDateTime time = cellTime(node, column);
    if (!time.isValid())
        return {};
    const QDateTime now = node.snapshot->serviceTime(ourTime);
    if (column == Column::Age)
        return spanText(elapsed(time, now));
    if (column == Column::Expires)
        return timeLeft(time, now);
    return timeAgo(time, now);
}

} // namespace

QString columnTitle(Column column)
{
    switch (column) {
    case Column::Name:
    case Column::Holder:
        return Tr::tr("Name");
    case Column::Sandbox:
        return Tr::tr("Sandbox");
    case Column::Status:
        return Tr::tr("Status");
    case Column::Problem:
        return Tr::tr("Problem");
    case Column::Target:
        return Tr::tr("Ports");
    case Column::Where:
        return Tr::tr("Where");
    case Column::Age:
        return Tr::tr("Age");
    case Column::Expires:
        return Tr::tr("Expires");
    case Column::Updated:
        return Tr::tr("Updated");
    case Column::LastConnected:
        return Tr::tr("Last up");
    case Column::Tags:
        return Tr::tr("Tags");
    case Column::Connection:
        return Tr::tr("Connection");
    case Column::RoutingKey:
        return Tr::tr("Routing key");
    case Column::Description:
        break;
    }
    return Tr::tr("Description");
}

bool isTimeColumn(Column column)
{
    return column == Column::Age || column == Column::Expires || column == Column::Updated
           || column == Column::LastConnected;
}

QDateTime cellTime(const Node &node, Column column)
{
    if (!node.entry)
        return {};
    const Sandbox &sandbox = *node.entry->sandbox;
    if (node.part) {
        if (column == Column::Updated)
            return node.part->server().updated;
        return column == Column::LastConnected ? node.part->tunnel.lastConnected : QDateTime();
    }
    if (column == Column::Age)
        return sandbox.created;
    if (column == Column::Expires)
        return sandbox.expires;
    return column == Column::Updated ? sandbox.updated : QDateTime();
}

const Finding *cellFinding(const Node &node)
{
    if (!node.entry || node.entry->findings.isEmpty())
        return nullptr;
    if (node.part && !node.entry->sandbox->hosted)
        return node.entry->findingAbout(*node.part);
    return &node.entry->findings.first();
}

QString cellText(const Node &node, Column column, const QDateTime &now)
{
    constexpr qsizetype LongestCell = 500;
    QString text;
    if (isTimeColumn(column))
        text = timeText(node, column, now);
    else if (node.entry)
        text = entryText(node, column);
    else
        text = node.group ? groupText(*node.group, column) : sourceText(node, column, now);
    return oneLine(clipped(text, LongestCell));
}

QString cellToolTip(const Node &node, Column column, const QDateTime &now)
{
    QStringList lines;
    if (const QDateTime time = cellTime(node, column); time.isValid())
        lines << exactTime(time);
    else
        lines << cellText(node, column, now);
    if (const Finding *finding = cellFinding(node); finding && column == Column::Problem)
        lines << finding->next();
    if (node.entry && node.isStale() && column == Column::Status)
        lines << failureText(*node.snapshot, now);
    return plainToolTip(joined(lines, "\n"));
}

} // namespace sandscope
