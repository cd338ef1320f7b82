#pragma once

#include "models/items/treemodel.h"

namespace sandscope {

/// Each route group with its members, and the member that keeps it from being ready.
class RouteGroupsModel final : public TreeModel
{
    Q_OBJECT

public:
    explicit RouteGroupsModel(QObject *parent = nullptr);

    bool appliesTo(const Fleet &fleet, const FleetContext &context) const override;

private:
    void populate(Node &root) const override;
    Node groupRow(const SnapshotPtr &snapshot, const RouteGroupPtr &group,
                  const QList<EntryPtr> &members) const;
};

} // namespace sandscope
