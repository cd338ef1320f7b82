#include "models/diagnosis/forks.h"

#include "models/core/tr.h"
#include "models/diagnosis/podcauses.h"
#include "models/diagnosis/quote.h"

#include <QMap>

#include <algorithm>

namespace sandscope {
namespace {

using Kind = PodFault::Kind;

constexpr qsizetype MostQuotes = 4;
/// Long names are cut short in the names of their pods.
constexpr qsizetype NameInPod = 20;

struct Fault : PodFault
{
    Evidence::Source source = Evidence::Source::Context;
    const Part *fork = nullptr;

    Evidence quote() const { return {source, line, fork ? fork->key : QString(), container}; }
};

struct Verdict : LogVerdict
{
    const Part *fork = nullptr;
    QString container;

    Evidence quote(const QString &text) const
    {
        return {Evidence::Source::Log, text, fork->key, container};
    }
};

/// Weighs what Kubernetes says against what the logs say.
class Inquiry
{
public:
    Inquiry(const Sandbox &sandbox, const ForkEvidence &evidence)
        : m_sandbox(sandbox)
    {
        for (const Part &part : sandbox.parts) {
            if (part.kind == Part::Kind::Fork)
                m_forks.append(&part);
        }
        addFaults(evidence.context, Evidence::Source::Context, nullptr);
        addFaults(evidence.status, Evidence::Source::Status, nullptr);
        for (const PartLog &log : evidence.logs)
            addLog(log);
        std::ranges::stable_sort(m_faults, {}, [this](const Fault &fault) { return rank(fault); });
        std::ranges::stable_sort(m_verdicts, std::greater(), &Verdict::kind);
    }

    std::optional<Conclusion> conclude() const
    {
        const Fault *fault = m_faults.isEmpty() ? nullptr : &m_faults.first();
        if (fault && fault->kind <= Kind::CannotStart)
            return fromFault(*fault);
        const Verdict *verdict = decidingVerdict(fault);
        if (verdict)
            return fromVerdict(*verdict, fault);
        return fault ? std::optional(fromFault(*fault)) : std::nullopt;
    }

private:
    bool isOwnPod(const QString &pod) const
    {
        return pod.startsWith(m_sandbox.name.left(NameInPod));
    }

    static bool isBeside(const QString &container, const Part *fork)
    {
        return isSidecar(container) && !(fork && fork->workload.name.contains(container));
    }

    std::tuple<bool, bool, Kind, bool> rank(const Fault &fault) const
    {
        // "CreateContainerConfigError" also stands for a user that the pod forbids.
        const bool vague = fault.kind == Kind::MissingConfig && !fault.detailed;
        return {isBeside(fault.container, fault.fork),
                m_hasOwnFault && !fault.pod.isEmpty() && !isOwnPod(fault.pod),
                vague ? Kind::CannotStart : fault.kind, !fault.detailed};
    }

    /// The fork with the longest name that `text` holds.
    const Part *forkNamedIn(QString text) const
    {
        if (const qsizetype at = text.indexOf(m_sandbox.name + u'-'); at >= 0)
            text.remove(at, m_sandbox.name.size());
        const Part *best = nullptr;
        qsizetype longest = 0;
        for (const Part *fork : m_forks) {
            for (const QString &name : {fork->name, fork->workload.name, fork->target}) {
                if (name.size() > longest && text.contains(name)) {
                    best = fork;
                    longest = name.size();
                }
            }
        }
        return best;
    }

    const Part *forkOf(const PodFault &fault) const
    {
        if (m_forks.size() == 1)
            return m_forks.first();
        for (const QString &text : {fault.pod, fault.container, fault.line}) {
            if (const Part *fork = forkNamedIn(text))
                return fork;
        }
        return nullptr;
    }

    void addFaults(const QString &text, Evidence::Source source, const Part *fork)
    {
        const PodReport report = findPodFaults(text);
        for (const PodFault &fault : report.faults) {
            // A mesh's proxy fails its own probe whenever a pod starts.
            if (fault.kind == Kind::FailsReadiness
                && (isSidecar(fault.container) || fault.line.contains(u":15021/")))
                continue;
            m_faults.append({fault, source, fork ? fork : forkOf(fault)});
            m_hasOwnFault = m_hasOwnFault || isOwnPod(fault.pod);
        }
        for (const QString &pod : report.readyPods) {
            if (isOwnPod(pod))
                m_readyForks.append(forkOf({.pod = pod}));
        }
    }

    void addLog(const PartLog &log)
    {
        const qsizetype index = m_sandbox.indexOfPart(log.partKey);
        if (index < 0)
            return;
        const Part *fork = &m_sandbox.parts.at(index);
        addFaults(log.refusal, Evidence::Source::Log, fork);
        if (log.refusal.contains(u"no running pods", Qt::CaseInsensitive))
            m_hasForkWithoutPods = true;
        QMap<QString, Lines> containers;
        for (const LogLine &line : log.lines)
            appendLines(containers[line.container], line.text);
        for (auto it = containers.cbegin(); it != containers.cend(); ++it) {
            // The kubelet's answer can stand in for the log of a container that never ran.
            if (it->first().contains(u" is waiting to start: ")) {
                addFaults(it->first().toString(), Evidence::Source::Log, fork);
                continue;
            }
            if (it->first().startsWith(u"unable to retrieve container logs"))
                continue;
            if (const std::optional<LogVerdict> verdict = judgeLog(*it))
                m_verdicts.append({*verdict, fork, it.key()});
        }
    }

    /// The verdict on the container that `fault` is about, or on its fork's application.
    const Verdict *verdictOn(const Fault &fault) const
    {
        const Verdict *best = nullptr;
        for (const Verdict &verdict : m_verdicts) {
            if (verdict.fork != fault.fork)
                continue;
            if (verdict.container == fault.container)
                return &verdict;
            if (!best && !isBeside(verdict.container, verdict.fork))
                best = &verdict;
        }
        return isBeside(fault.container, fault.fork) ? nullptr : best;
    }

    const Verdict *decidingVerdict(const Fault *fault) const
    {
        const Verdict *own = fault ? verdictOn(*fault) : nullptr;
        if (own && fault->kind == Kind::Restarting)
            return own;
        // A probe that fails shows a process that runs, whatever it complains of.
        const bool runs = fault && fault->kind != Kind::Restarting;
        for (const Verdict &verdict : m_verdicts) {
            const bool crashed = verdict.kind == LogVerdict::Kind::Crash;
            // A fork with no pods is what is not ready, and those that call it log errors.
            const bool elsewhere =
                m_hasForkWithoutPods || (fault && fault->fork && fault->fork != verdict.fork);
            const bool doubted = runs || elsewhere || m_readyForks.contains(verdict.fork);
            if (verdict.showsFailure() && !isBeside(verdict.container, verdict.fork)
                && (crashed || !doubted))
                return &verdict;
        }
        return nullptr;
    }

    static QString who(const Part *fork, const QString &container)
    {
        const QString name = fork ? fork->name : Tr::tr("a fork");
        return isBeside(container, fork) ? Tr::tr("%1's sidecar %2").arg(name, container) : name;
    }

    Conclusion finished(Cause cause, const Part *fork, const QList<Evidence> &quotes) const
    {
        if (fork) {
            cause.part = fork->name;
            cause.partKey = fork->key;
        } else {
            cause.text[0] = cause.text.at(0).toUpper();
        }
        cause.place = m_sandbox.cluster;
        cause.signature =
            signatureOf(cause.signature, {m_sandbox.name, m_sandbox.routingKey, cause.part});
        Conclusion conclusion{cause};
        for (const Evidence &quote : quotes) {
            if (conclusion.evidence.size() < MostQuotes
                && std::ranges::count(conclusion.evidence, quote.text, &Evidence::text) == 0)
                conclusion.evidence.append(quote);
        }
        return conclusion;
    }

    Conclusion fromFault(const Fault &fault) const
    {
        QList<Evidence> quotes{fault.quote()};
        // One more line of each kind and source shows how the fault surfaces.
        QList<std::tuple<Kind, bool, Evidence::Source>> quoted{
            {fault.kind, fault.detailed, fault.source}};
        for (const Fault &other : m_faults) {
            const std::tuple sort(other.kind, other.detailed, other.source);
            if (other.fork == fault.fork && !quoted.contains(sort)) {
                quoted.append(sort);
                quotes.append(other.quote());
            }
        }
        const Verdict *verdict = verdictOn(fault);
        if (verdict && (verdict->showsFailure() || fault.kind == Kind::OutOfMemory))
            quotes.insert(std::min<qsizetype>(quotes.size(), 2), verdict->quote(verdict->line));
        Conclusion conclusion =
            finished(causeOfFault(fault, who(fault.fork, fault.container)), fault.fork, quotes);
        // Nothing says that two workloads which restart do so for one reason.
        if (fault.kind == Kind::Restarting && fault.fork)
            conclusion.cause.signature += u' ' + fault.fork->workload.path();
        return conclusion;
    }

    Conclusion fromVerdict(const Verdict &verdict, const Fault *fault) const
    {
        const bool restarts = fault && fault->kind == Kind::Restarting
                              && (!fault->fork || fault->fork == verdict.fork);
        QList<Evidence> quotes{verdict.quote(verdict.line)};
        for (const QString &line : verdict.support)
            quotes.append(verdict.quote(line));
        if (restarts)
            quotes.append(fault->quote());
        return finished(causeOfLog(verdict, who(verdict.fork, verdict.container), restarts),
                        verdict.fork, quotes);
    }

    const Sandbox &m_sandbox;
    QList<const Part *> m_forks;
    QList<const Part *> m_readyForks;
    QList<Fault> m_faults;     ///< The deepest first.
    QList<Verdict> m_verdicts; ///< The most telling first.
    bool m_hasOwnFault = false;
    bool m_hasForkWithoutPods = false;
};

} // namespace

std::optional<Conclusion> diagnoseForks(const Sandbox &sandbox, const ForkEvidence &evidence)
{
    return Inquiry(sandbox, evidence).conclude();
}

} // namespace sandscope
