#include "models/items/sandboxesmodel.h"

#include "models/core/text.h"
#include "models/core/tr.h"
#include "models/domain/headline.h"
#include "models/domain/incidentid.h"

#include <algorithm>

namespace sandscope {
namespace {

/// With more matches than this, the groups are the answer and stay closed.
constexpr int MostMatchesToOpen = 20;

const QStringList &groupingIds()
{
    static const QStringList ids{"connection", "health", "problem", "cluster", "benchmark",
                                 "label",      "cause",  "owner",   "tags"};
    return ids;
}

/// The group that a sandbox belongs in. Its key is empty when the sandbox has no such value.
struct Placement
{
    QString key;
    QString title = key;
};

Placement causePlacement(const Entry &entry)
{
    const Cause *cause = causeOf(entry);
    if (!cause)
        return entry.isProblem() ? Placement{"none", Tr::tr("No cause yet")} : Placement();
    return {incidentId(*cause), joined({cause->title, cause->place}, " · ")};
}

Placement placement(const Entry &entry, const Grouping &grouping, const FleetContext &context)
{
    switch (grouping.by) {
    case Grouping::By::Health:
        return {healthTitle(entry.health)};
    case Grouping::By::Problem:
        return {entry.isProblem() ? entry.findings.first().title() : QString()};
    case Grouping::By::Cause:
        return causePlacement(entry);
    case Grouping::By::Cluster:
        return {entry.sandbox->cluster};
    case Grouping::By::Benchmark:
        return {entry.sandbox->benchmark};
    case Grouping::By::Tags:
        return {entry.sandbox->tags.join(u", ")};
    case Grouping::By::Owner:
        return {context.ownerOf(*entry.sandbox)};
    default:
        return {entry.sandbox->label(grouping.label).value_or(QString())};
    }
}

void summarise(Node &parent, bool open)
{
    for (Node &node : parent.children) {
        node.group->summary =
            sandboxCount(node.group->counts.total()) + ": " + node.group->counts.text();
        node.opening = open ? Node::Opening::AtMatch : Node::Opening::Closed;
    }
}

} // namespace

QString Grouping::id() const
{
    return joined({groupingIds().at(int(by)), label}, ":");
}

Grouping Grouping::fromId(const QString &id)
{
    const qsizetype position = groupingIds().indexOf(id.section(u':', 0, 0));
    return position < 0 ? Grouping() : Grouping{By(position), id.section(u':', 1)};
}

QString Grouping::title() const
{
    switch (by) {
    case By::Connection:
        return Tr::tr("Connection");
    case By::Health:
        return Tr::tr("Health");
    case By::Problem:
        return Tr::tr("Problem");
    case By::Cluster:
        return Tr::tr("Cluster");
    case By::Benchmark:
        return Tr::tr("Benchmark");
    case By::Cause:
        return Tr::tr("Cause");
    case By::Tags:
        return Tr::tr("Tags");
    case By::Owner:
        return Tr::tr("Owner");
    case By::Label:
        break;
    }
    return Tr::tr("Label %1").arg(label);
}

QList<Grouping> Grouping::available(const Fleet &fleet, const FleetContext &context)
{
    bool owners = false;
    bool tags = false;
    bool clusters = false;
    bool benchmarks = false;

    for (const SnapshotPtr &snapshot : fleet) {
        const FieldsInUse &fieldsInUse = snapshot->fieldsInUse;
        clusters = clusters || fieldsInUse.hasCluster;
        benchmarks = benchmarks || fieldsInUse.hasBenchmark;
        tags = tags || fieldsInUse.hasTags;
        owners = owners || std::ranges::any_of(snapshot->entries, [&](const EntryPtr &entry) {
                     return !context.ownerOf(*entry->sandbox).isEmpty();
                 });
    }
    QList<Grouping> groupings{{By::Connection}, {By::Health}, {By::Cause}, {By::Problem}};
    if (clusters)
        groupings.append({By::Cluster});
    if (benchmarks)
        groupings.append({By::Benchmark});
    if (tags)
        groupings.append({By::Tags});
    if (owners)
        groupings.append({By::Owner});
    for (const QString &key : labelKeysOf(fleet))
        groupings.append({By::Label, key});
    return groupings;
}

SandboxesModel::SandboxesModel(QObject *parent)
    : TreeModel({Column::Name, Column::Status, Column::Problem, Column::Where, Column::Age,
                 Column::Expires, Column::Updated, Column::Connection, Column::RoutingKey,
                 Column::Description, Column::PullRequest, Column::Owner, Column::Tags,
                 Column::RouteGroups},
                Node::Kind::Sandbox, parent)
{}

void SandboxesModel::setGrouping(const Grouping &grouping)
{
    m_grouping = grouping;
    rebuild();
}

bool SandboxesModel::appliesTo(const Fleet &fleet, const FleetContext & /*context*/) const
{
    return std::ranges::any_of(
        fleet, [](const SnapshotPtr &snapshot) { return !snapshot->entries.isEmpty(); });
}

std::vector<Node> SandboxesModel::sandboxRows(const SnapshotPtr &snapshot) const
{
    std::vector<Node> rows;
    rows.reserve(size_t(snapshot->entries.size()));
    for (const EntryPtr &entry : snapshot->entries) {
        if (!filter().matches(*snapshot, *entry, now()))
            continue;
        Node &row = rows.emplace_back(Node::ofSandbox(snapshot, entry));
        // A hosted sandbox is its one server.
        if (entry->sandbox->hosted)
            continue;
        for (const Part *part : filter().foundParts(*snapshot, *entry)) {
            row.children.emplace_back(Node::ofPart(snapshot, entry, *part)).matched = true;
            row.opening = Node::Opening::AtMatch;
        }
        if (row.children.empty())
            row.pendingParts = int(entry->sandbox->parts.size());
    }
    return rows;
}

void SandboxesModel::populate(Node &root) const
{
    if (m_grouping.by == Grouping::By::Connection)
        populateByConnection(root);
    else
        populateByGroup(root);
}

void SandboxesModel::populateByConnection(Node &root) const
{
    const bool filtered = !filter().isEmpty();
    for (const SnapshotPtr &snapshot : fleet()) {
        Node source = Node::ofSource(snapshot);
        if (snapshot->section == Snapshot::Section::Hosted) {
            source.opening = Node::Opening::Closed;
            Grouper grouper(source, snapshot->id);
            for (Node &row : sandboxRows(snapshot)) {
                const QString server = row.entry->sandbox->parts.value(0).name;
                grouper.add(server, server, std::move(row));
            }
            summarise(source, filtered);
        } else {
            source.children = sandboxRows(snapshot);
        }
        if (filtered)
            source.opening = Node::Opening::AtMatch;

        if (snapshot->section == Snapshot::Section::Main || root.children.empty())
            root.children.push_back(std::move(source));
        else if (!source.children.empty() || (snapshot->error && !filtered))
            root.children.back().children.push_back(std::move(source));
    }
    if (filtered)
        std::erase_if(root.children, [](const Node &source) { return source.children.empty(); });
}

void SandboxesModel::populateByGroup(Node &root) const
{
    const bool byFault =
        m_grouping.by == Grouping::By::Problem || m_grouping.by == Grouping::By::Cause;
    const QString none = byFault ? tr("No problem") : tr("(none)");
    Grouper grouper(root, m_grouping.id());
    int matches = 0;
    for (const SnapshotPtr &snapshot : fleet()) {
        for (Node &row : sandboxRows(snapshot)) {
            const Placement place = placement(*row.entry, m_grouping, context());
            grouper.add(place.key, place.key.isEmpty() ? none : place.title, std::move(row));
            ++matches;
        }
    }
    for (Node &node : root.children) {
        if (placement(*node.children.front().entry, m_grouping, context()).key.isEmpty())
            node.group->role = Group::Role::Remainder;
        else if (byFault && node.group->counts.worst() > Health::Degraded)
            node.group->role = Group::Role::Warning;
    }
    summarise(root, !filter().isEmpty() && matches <= MostMatchesToOpen);
}

} // namespace sandscope
