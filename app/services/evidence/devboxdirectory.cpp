#include "app/services/evidence/devboxdirectory.h"

namespace sandscope {

DevboxDirectory::DevboxDirectory(Workspace &workspace)
    : m_workspace(workspace)
{}

void DevboxDirectory::lookUp(const QList<Subject> &subjects)
{
    QHash<const Source *, QStringList> unknown;
    for (const Subject &subject : subjects) {
        const QString id = subject.sandbox().devbox;
        if (id.isEmpty() || !subject.isCurrent() || m_asked.contains(id))
            continue;
        m_asked.insert(id);
        if (!m_devboxes.value(id))
            unknown[&subject.source()].append(id);
    }
    for (auto ids = unknown.cbegin(); ids != unknown.cend(); ++ids) {
        if (DevboxReader *reader = m_workspace.capability(*ids.key(), &Service::devboxReader)) {
            ++m_requests;
            reader->devboxes(this,
                             std::bind_front(&DevboxDirectory::adopt, this, ids.key()->id, *ids));
        }
    }
}

void DevboxDirectory::adopt(const QString &sourceId, const QStringList &asked,
                            const Result<QList<Devbox>> &devboxes)
{
    --m_requests;
    m_problems.insert(sourceId, devboxes ? QString() : devboxes.error().cause);
    if (devboxes) {
        for (const QString &id : asked)
            m_devboxes.insert(id, std::nullopt);
        for (const Devbox &devbox : *devboxes)
            m_devboxes.insert(devbox.id, devbox);
    }
    emit changed();
}

} // namespace sandscope
