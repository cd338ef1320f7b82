#include "models/items/partmodels.h"

#include "models/report/describe.h"

#include <algorithm>

namespace sandscope {

PartsModel::PartsModel(QList<Column> columns, QList<Part::Kind> kinds, QObject *parent)
    : TreeModel(std::move(columns), Node::Kind::Part, parent)
    , m_kinds(std::move(kinds))
{}

bool PartsModel::appliesTo(const Fleet &fleet, const FleetContext & /*context*/) const
{
    const auto shown = [this](Part::Kind kind) { return m_kinds.contains(kind); };
    return std::ranges::any_of(fleet, [&](const SnapshotPtr &snapshot) {
        return std::ranges::any_of(snapshot->fieldsInUse.partKinds, shown);
    });
}

std::vector<Node> PartsModel::partRows(const Visitor &count) const
{
    std::vector<Node> rows;
    for (const SnapshotPtr &snapshot : fleet()) {
        for (const EntryPtr &entry : snapshot->entries) {
            for (const Part &part : entry->sandbox->parts) {
                if (!m_kinds.contains(part.kind))
                    continue;
                if (count)
                    count(*entry, part);
                if (filter().matches(*snapshot, *entry, part, now()))
                    rows.push_back(Node::ofPart(snapshot, entry, part));
            }
        }
    }
    return rows;
}

ServersModel::ServersModel(QObject *parent)
    : PartsModel({Column::Holder, Column::Status, Column::Problem, Column::Where, Column::Tags,
                  Column::Updated, Column::Connection, Column::Tools},
                 {Part::Kind::Server}, parent)
{}

void ServersModel::populate(Node &root) const
{
    struct Totals
    {
        int all = 0;
        int probed = 0;
        int inError = 0;
        int failing = 0;
    };
    QHash<QString, Totals> totals;
    const auto count = [&totals](const Entry &entry, const Part &part) {
        Totals &own = totals[part.name];
        ++own.all;
        own.probed += int(entry.probes.contains(part.key));
        own.inError += int(part.server().health == Health::Failed);
        own.failing += int(entry.partHealth(part) == Health::Failed);
    };
    Grouper grouper(root, "server");
    for (Node &row : partRows(count)) {
        const QString name = row.part->name;
        grouper.add(name, name, std::move(row));
    }
    for (Node &node : root.children) {
        const Totals own = totals.value(node.group->title);
        QStringList faults;
        if (own.inError > 0)
            faults << tr("%1 of %2 in error").arg(own.inError).arg(own.all);
        if (own.failing > own.inError)
            faults << tr("%1 failed, of %2 probed").arg(own.failing - own.inError).arg(own.probed);
        node.group->summary = faults.join(u", ");
        if (!filter().isEmpty())
            node.opening = Node::Opening::AtMatch;
    }
}

ForwardsModel::ForwardsModel(QObject *parent)
    : PartsModel({Column::Name, Column::Status, Column::Problem, Column::Where,
                  Column::LastConnected, Column::Connection},
                 {Part::Kind::Forward}, parent)
{}

void ForwardsModel::populate(Node &root) const
{
    for (Node &row : partRows()) {
        if (root.children.empty() || root.children.back().entry != row.entry) {
            root.children.push_back(Node::ofSandbox(row.snapshot, row.entry));
            root.children.back().opening =
                filter().isEmpty() ? Node::Opening::Open : Node::Opening::AtMatch;
        }
        root.children.back().children.push_back(std::move(row));
    }
}

TunnelsModel::TunnelsModel(QObject *parent)
    : PartsModel({Column::Name, Column::Status, Column::Sandbox, Column::Problem, Column::Target,
                  Column::LastConnected, Column::Connection},
                 {Part::Kind::Local, Part::Kind::Forward}, parent)
{}

void TunnelsModel::populate(Node &root) const
{
    QHash<QString, HealthCounts> totals;
    const auto count = [&totals](const Entry &entry, const Part &part) {
        totals[entry.sandbox->devbox].add(entry.partHealth(part).value_or(Health::Unknown));
    };
    Grouper grouper(root, "devbox");
    for (Node &row : partRows(count)) {
        const QString id = row.entry->sandbox->devbox;
        grouper.add(id, devboxTitle(id, context().devboxes), std::move(row));
    }
    for (Node &node : root.children) {
        const HealthCounts counts = totals.value(node.children.front().entry->sandbox->devbox);
        if (const int down = counts.total() - counts.of(Health::Ok); down > 0)
            node.group->summary = tr("%1 of %2 not connected").arg(down).arg(counts.total());
        node.opening = filter().isEmpty() ? Node::Opening::Open : Node::Opening::AtMatch;
    }
}

} // namespace sandscope
