#pragma once

#include <QStringList>

namespace sandscope {

/// A line in which Kubernetes says what is wrong with a pod.
struct PodFault
{
    /// The deepest first: each can bring about those after it, or keeps a pod from reaching them.
    enum class Kind {
        ImagePull,
        MissingConfig,
        Unschedulable,
        Quota,
        Refused,   ///< By an admission webhook or policy.
        NodeFails, ///< The node cannot set the pod up, as when it has no address for it.
        OutOfMemory,
        CannotStart,
        FailsLiveness,
        Restarting,
        FailsReadiness,
        Evicted, ///< Last, since a new pod takes its place, and what ails that one matters more.
    };

    Kind kind = Kind::ImagePull;
    bool detailed = false; ///< A message that says why, rather than a bare reason.
    QString line;          ///< Ready to quote.
    QString detail;        ///< The line from Kubernetes's words on.
    QString pod;           ///< Empty where the text does not say.
    QString container;     ///< The same.
};

struct PodReport
{
    /// In the order of the text, without those that it shows to be over.
    QList<PodFault> faults;
    QStringList readyPods;
};

/// Reads free text of any layout by the words of the kubelet, the scheduler and the API server.
PodReport findPodFaults(const QString &text);

} // namespace sandscope
