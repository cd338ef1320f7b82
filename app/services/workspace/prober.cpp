#include "app/services/workspace/prober.h"

#include "app/mcp/probe.h"

#include <algorithm>

namespace sandscope {
namespace {

constexpr qsizetype MostAtOnce = 3;

bool covers(const Subject &whole, const Subject &server)
{
    return whole.key() == server.key()
           && (whole.partKey.isEmpty() || whole.partKey == server.partKey);
}

} // namespace

Prober::Prober(Workspace &workspace)
    : m_workspace(workspace)
{}

QList<Subject> Prober::serversOf(const Subject &subject)
{
    QList<Subject> servers;
    for (const Part &part : subject.sandbox().parts) {
        const Subject server{subject.snapshot, subject.entry, part.key};
        if (!part.server().url.isEmpty() && covers(subject, server))
            servers.append(server);
    }
    return servers;
}

void Prober::probe(const QList<Subject> &servers)
{
    for (const Subject &server : servers) {
        if (!isBusyWith(server))
            m_waiting.append(server);
    }
    startNext();
}

bool Prober::isBusyWith(const Subject &subject) const
{
    const auto covered = std::bind_front(covers, subject);
    return std::ranges::any_of(m_waiting, covered) || std::ranges::any_of(m_running, covered);
}

void Prober::startNext()
{
    while (m_running.size() < MostAtOnce && !m_waiting.isEmpty()) {
        const Subject server = m_waiting.takeFirst();
        if (!findSubject(m_workspace.fleet(), server.key()))
            continue;
        m_running.append(server);
        const mcp::Target target{QUrl(server.part()->server().url),
                                 m_workspace.caFile(server.source()), m_workspace.redactor(server)};
        mcp::probe(target, m_workspace.clock(), this, [this, server](Probe probe) {
            probe.serverUpdated = server.part()->server().updated;
            m_running.removeIf(std::bind_front(covers, server));
            m_workspace.addProbe(server, std::make_shared<const Probe>(std::move(probe)));
            startNext();
        });
    }
    emit busyChanged();
}

} // namespace sandscope
