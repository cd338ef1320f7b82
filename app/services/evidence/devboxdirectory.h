#pragma once

#include "app/services/workspace/workspace.h"
#include "models/domain/sheet.h"

namespace sandscope {

/// Whose each devbox is. One request names all those of a source, and is repeated only for an id
/// that is new.
class DevboxDirectory final : public QObject
{
    Q_OBJECT

public:
    explicit DevboxDirectory(Workspace &workspace);

    void lookUp(const QList<Subject> &subjects);
    /// Lets the next look-up ask again about those that have no name.
    void forgetFailures() { m_asked.clear(); }

    bool isBusy() const { return m_requests > 0; }
    const Devboxes &devboxes() const { return m_devboxes; }
    /// Why the source's devboxes have no names. Empty when nothing failed.
    QString problem(const Source &source) const { return m_problems.value(source.id); }

signals:
    void changed();

private:
    void adopt(const QString &sourceId, const QStringList &asked,
               const Result<QList<Devbox>> &devboxes);

    Workspace &m_workspace;
    Devboxes m_devboxes;
    QSet<QString> m_asked;
    QHash<QString, QString> m_problems;
    int m_requests = 0;
};

} // namespace sandscope
