#pragma once

#include "app/services/history/history.h"
#include "app/services/workspace/workspace.h"

namespace sandscope {

/// Adds to diagnoses the changes that came shortly before the break. It keeps those on the rows up
/// to date by itself, since they cost no request.
class HistoryEvidence final : public QObject
{
    Q_OBJECT

public:
    HistoryEvidence(Workspace &workspace, History &history);

    /// `subject` has a diagnosis. `done` gets it back with the changes among its evidence.
    void addTo(const Subject &subject, QObject *context, const std::function<void(Subject)> &done);

private:
    void updateRows(const SnapshotPtr &snapshot, const QList<Change> &changes);

    Workspace &m_workspace;
    History &m_history;
    /// By list, the keys of the problems that the history had nothing to say about.
    QHash<QString, QSet<QString>> m_withoutLeads;
};

} // namespace sandscope
