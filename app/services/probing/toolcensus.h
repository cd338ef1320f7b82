#pragma once

#include "models/domain/snapshot.h"

#include <QMap>

namespace sandscope {

/// Servers of one name in one benchmark are namesakes, and should have the same tools.
struct ServerKind
{
    QString benchmark;
    QString name;

    static ServerKind of(const Sandbox &sandbox, const Part &server);

    bool operator==(const ServerKind &) const = default;
    bool operator<(const ServerKind &other) const;
};

/// The input schema of each tool, by its name.
using ToolList = QMap<QString, QByteArray>;
using ToolLists = QMap<ServerKind, ToolList>;

/// Counts which servers have which tools. Only a whole list counts.
class ToolCensus
{
public:
    void add(const ServerKind &kind, const Probe &probe);

    /// How many servers of the kind have been counted.
    int count(const ServerKind &kind) const { return m_kinds.value(kind).servers; }

    /// For each kind, the tools that most namesakes of a server without them would have, each with
    /// its commonest schema.
    ToolLists usualTools() const;

private:
    struct Namesakes
    {
        int servers = 0;
        QMap<QString, QMap<QByteArray, int>> schemasByTool;
    };

    QMap<ServerKind, Namesakes> m_kinds;
};

/// The names in `wanted` that the server does not have. None where its list is not whole.
QStringList lackingTools(const Probe &probe, const QStringList &wanted);

/// The server's tools whose input schema is not that in `expected`.
QStringList changedTools(const Probe &probe, const ToolList &expected);

} // namespace sandscope
