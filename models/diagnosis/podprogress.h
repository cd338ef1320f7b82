#pragma once

#include "models/diagnosis/podtext.h"

#include <QHash>
#include <QSet>

namespace sandscope {

/// The step in a pod's life that, once passed, shows a fault to be over.
enum class PodStep { Created, Scheduled, Mounted, Pulled, Ready };

/// How far a text shows each pod to have come, and which pods it shows to be gone.
class PodProgress
{
public:
    explicit PodProgress(const QList<PodLine> &lines);

    QStringList readyPods() const { return (m_ready - m_unready).values(); }
    /// Whether the pod of `line`, which is at `index` in the text, got past `step`.
    bool hasPassed(PodStep step, const PodLine &line, qsizetype index) const;
    /// Whether the pod was deleted, or another has taken its place. Its events outlive it.
    bool isGone(const QString &pod) const;
    bool wasEvicted(const QString &pod) const { return m_evicted.contains(pod); }
    /// Whether the container runs now, and has hardly ever been restarted.
    bool runsSteadily(const QString &pod, const QString &container) const;

private:
    using InPod = std::pair<QString, QString>; ///< A pod, and an image or a container.

    bool hasPulled(const QString &pod, const QString &image, qsizetype index) const;
    void noteSteps(const PodLine &line, qsizetype index);
    void noteReadiness(const PodLine &line);
    void noteExistence(const PodLine &line);
    void noteRuns(const PodLine &line);

    QSet<QString> m_ready;
    QSet<QString> m_unready;
    QSet<QString> m_deleted; ///< Pods, and ReplicaSets that were scaled to none.
    QSet<QString> m_evicted;
    QHash<QString, QSet<QString>> m_listed; ///< The live pods in a table, by their Deployment.
    QSet<InPod> m_running;
    QHash<InPod, int> m_restarts;
    /// The last line that shows each step, by pod.
    QHash<QString, qsizetype> m_created; ///< By the name that a ReplicaSet's pods begin with.
    QHash<QString, qsizetype> m_scheduled;
    QHash<QString, qsizetype> m_mounted;
    QHash<InPod, qsizetype> m_pulled;
    QHash<QString, QString> m_lastFailedImage;
};

} // namespace sandscope
