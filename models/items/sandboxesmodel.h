#pragma once

#include "models/items/treemodel.h"

namespace sandscope {

struct Grouping
{
    enum class By { Connection, Health, Problem, Cluster, Benchmark, Label, Cause, Owner, Tags };

    By by = By::Connection;
    QString label; ///< The key of the label to group by.

    /// "cluster" or "label:team", for the settings.
    QString id() const;
    static Grouping fromId(const QString &id);
    QString title() const;

    /// Those that make sense for `fleet`.
    static QList<Grouping> available(const Fleet &fleet, const FleetContext &context);

    bool operator==(const Grouping &) const = default;
};

/// Connection or group, then sandbox, then its parts.
class SandboxesModel final : public TreeModel
{
    Q_OBJECT

public:
    explicit SandboxesModel(QObject *parent = nullptr);

    const Grouping &grouping() const { return m_grouping; }
    void setGrouping(const Grouping &grouping);

    bool appliesTo(const Fleet &fleet, const FleetContext &context) const override;

private:
    void populate(Node &root) const override;
    void populateByConnection(Node &root) const;
    void populateByGroup(Node &root) const;
    std::vector<Node> sandboxRows(const SnapshotPtr &snapshot) const;

    Grouping m_grouping;
};

} // namespace sandscope
