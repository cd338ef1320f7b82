#pragma once

#include "app/services/workspace/workspace.h"

namespace sandscope {

/// Who is logged in to each source.
class UserDirectory final : public QObject
{
    Q_OBJECT

public:
    explicit UserDirectory(Workspace &workspace);

    /// Asks each source that has not been asked.
    void lookUp();
    /// Lets the next look-up ask again.
    void forget() { m_asked.clear(); }

    bool isBusy() const { return m_requests > 0; }
    /// Addresses by source id. One is empty where the key is nobody's or the request failed.
    const QHash<QString, QString> &users() const { return m_users; }

signals:
    void changed();

private:
    Workspace &m_workspace;
    QHash<QString, QString> m_users;
    QSet<QString> m_asked;
    int m_requests = 0;
};

} // namespace sandscope
