#pragma once

#include "app/services/diagnosis/historyevidence.h"
#include "app/services/explanations/explanations.h"

#include <deque>

namespace sandscope {

class Prober;

/// Reads evidence for sandboxes, and puts what it shows on `Entry::diagnosis`, where it stays
/// until the sandbox changes. It runs no language model.
class Diagnoses final : public QObject
{
    Q_OBJECT

public:
    using Depth = Diagnosis::Depth;

    /// How many sandboxes of a run are read at a time, each with one request.
    static constexpr int Parallel = 5;

    struct Progress
    {
        qsizetype done = 0;
        qsizetype total = 0; ///< Zero while there is no run.
    };

    Diagnoses(Workspace &workspace, Explanations &explanations, History &history, Prober &prober);

    /// Whether reading to `depth` can add to the diagnosis that the sandbox has.
    bool hasMoreToRead(const Subject &subject, Depth depth) const;
    bool isReading(const Subject &subject) const { return m_reading.contains(subject.key()); }

    /// Reads one sandbox at once, beside any run. `done` gets the subject with its diagnosis,
    /// which is never null, even for a healthy sandbox or a saved reply. One that is deeper than
    /// `depth` already is not read again.
    void diagnose(const Subject &subject, Depth depth, QObject *context,
                  const std::function<void(Subject)> &done);

    /// Reads many to Depth::Full in turn, whatever was read before. They join a run that is under
    /// way. Those with nothing to read are left out.
    void start(const QList<Subject> &subjects);
    /// Ends the run. What it has found stays.
    void cancel();
    bool isRunning() const { return m_progress.total > 0; }
    Progress progress() const { return m_progress; }

    /// Evidence that has not come after this long counts as unread.
    void setPatience(std::chrono::milliseconds patience) { m_patience = patience; }

signals:
    /// The progress, or which sandboxes are being read. The results come through the workspace.
    void changed();

private:
    Depth usefulDepth(const Subject &subject) const;
    void read(const Subject &subject, Depth depth, int mostRequests, QObject *context,
              const std::function<void(Subject)> &done);
    void probe(const Subject &subject, QObject *context, const std::function<void(Subject)> &done);
    void readContext(const Subject &subject, QObject *context, const Callback<Explanation> &done);
    void advance();

    Workspace &m_workspace;
    Explanations &m_explanations;
    HistoryEvidence m_history;
    Prober &m_prober;
    std::chrono::milliseconds m_patience = std::chrono::minutes(1);
    QHash<QString, int> m_reading; ///< How many reads each entry has out.
    std::deque<QString> m_queue;   ///< The keys of those in the run that have not begun.
    QSet<QString> m_queued;        ///< The keys of those in the run that are not done.
    Progress m_progress;
    QObject *m_runContext = nullptr; ///< Owned by m_run.
    Scope m_run;
};

} // namespace sandscope
