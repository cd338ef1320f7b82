#pragma once

#include "models/domain/probe.h"

#include <QJsonObject>
#include <QSet>

namespace sandscope::mcp {

/// Gathers the tools of a server's pages, each name once, and counts those that are malformed.
class ToolCollector
{
public:
    /// `checkHeaders` leaves out a tool whose `x-mcp-header` is invalid, as 2026-07-28 requires.
    void add(const QJsonObject &tool, bool checkHeaders);

    const QList<Tool> &tools() const { return m_tools; }
    int malformed() const { return m_malformed; }

private:
    QList<Tool> m_tools;
    QSet<QString> m_names;
    int m_malformed = 0;
};

} // namespace sandscope::mcp
