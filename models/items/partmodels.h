#pragma once

#include "models/items/treemodel.h"

namespace sandscope {

/// A tree about the parts of some kinds, across all sandboxes.
class PartsModel : public TreeModel
{
    Q_OBJECT

public:
    bool appliesTo(const Fleet &fleet, const FleetContext &context) const override;

protected:
    PartsModel(QList<Column> columns, QList<Part::Kind> kinds, QObject *parent);

    using Visitor = std::function<void(const Entry &, const Part &)>;

    /// The parts that pass the filter. Those of one sandbox stand together. `count` sees every
    /// part, since "37 of 200" must not become "37 of 37" under a filter.
    std::vector<Node> partRows(const Visitor &count = {}) const;

private:
    QList<Part::Kind> m_kinds;
};

/// Servers by name, to tell one bad machine from one bad type of server.
class ServersModel final : public PartsModel
{
    Q_OBJECT

public:
    explicit ServersModel(QObject *parent = nullptr);

private:
    void populate(Node &root) const override;
};

/// Forwards by sandbox.
class ForwardsModel final : public PartsModel
{
    Q_OBJECT

public:
    explicit ForwardsModel(QObject *parent = nullptr);

private:
    void populate(Node &root) const override;
};

/// The tunnels of forwards and local mappings alike, by the devbox that they end at.
class TunnelsModel final : public PartsModel
{
    Q_OBJECT

public:
    explicit TunnelsModel(QObject *parent = nullptr);

private:
    void populate(Node &root) const override;
};

} // namespace sandscope
