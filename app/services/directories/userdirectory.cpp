#include "app/services/directories/userdirectory.h"

namespace sandscope {

UserDirectory::UserDirectory(Workspace &workspace)
    : m_workspace(workspace)
{}

void UserDirectory::lookUp()
{
    for (const SnapshotPtr &snapshot : m_workspace.fleet()) {
        const QString id = snapshot->source->id;
        UserReader *reader = m_workspace.capability(*snapshot->source, &Service::userReader);
        if (!reader || m_asked.contains(id))
            continue;
        m_asked.insert(id);
        ++m_requests;
        reader->user(this, [this, id](const Result<QString> &user) {
            --m_requests;
            m_users.insert(id, user.value_or(QString()));
            emit changed();
        });
    }
}

} // namespace sandscope
