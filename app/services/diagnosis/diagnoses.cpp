#include "app/services/diagnosis/diagnoses.h"

#include "app/providers/diagnoser.h"
#include "app/services/probing/prober.h"
#include "models/domain/sandboxfacts.h"

namespace sandscope {
namespace {

Subject withDiagnosis(Subject subject, Diagnosis diagnosis)
{
    Entry entry = *subject.entry;
    entry.diagnosis = std::make_shared<const Diagnosis>(std::move(diagnosis));
    subject.entry = std::make_shared<const Entry>(std::move(entry));
    return subject;
}

Diagnosis::Depth depthOf(const Entry &entry)
{
    return entry.diagnosis ? entry.diagnosis->depth : Diagnosis::Depth::Status;
}

/// Probes are all the evidence that servers have, and are made only at Depth::Full.
bool hasServers(const Subject &subject)
{
    return subject.sandbox().details.testFlag(Detail::Probe);
}

} // namespace

Diagnoses::Diagnoses(Workspace &workspace, Explanations &explanations, History &history,
                     Prober &prober)
    : m_workspace(workspace)
    , m_explanations(explanations)
    , m_history(workspace, history)
    , m_prober(prober)
{}

bool Diagnoses::hasMoreToRead(const Subject &subject, Depth depth) const
{
    return subject && (depth == Depth::Full || !hasServers(subject))
           && depthOf(*subject.entry) < std::min(depth, usefulDepth(subject));
}

void Diagnoses::diagnose(const Subject &subject, Depth depth, QObject *context,
                         const std::function<void(Subject)> &done)
{
    const Entry &entry = *subject.entry;
    const Depth useful =
        depth == Depth::Full || !hasServers(subject) ? usefulDepth(subject) : Depth::Status;
    if (std::min(depth, useful) > Depth::Status && (depth >= useful || depthOf(entry) <= depth)) {
        read(subject, depth, Parallel, context, done);
    } else if (entry.diagnosis) {
        m_history.addTo(subject, context, done);
    } else {
        m_history.addTo(withDiagnosis(subject, entry.sandbox->facts->diagnose(entry)), context,
                        done);
    }
}

void Diagnoses::start(const QList<Subject> &subjects)
{
    if (!isRunning())
        m_runContext = m_run.restart();
    for (const Subject &subject : subjects) {
        if (usefulDepth(subject) == Depth::Status || m_queued.contains(subject.key()))
            continue;
        m_queued.insert(subject.key());
        m_queue.push_back(subject.key());
        ++m_progress.total;
    }
    advance();
}

void Diagnoses::cancel()
{
    m_queue.clear();
    m_queued.clear();
    m_progress = {};
    m_run.cancel();
    emit changed();
}

Diagnoses::Depth Diagnoses::usefulDepth(const Subject &subject) const
{
    // The addresses in a saved reply are not probed without the user's consent.
    if (hasServers(subject) && subject.isCurrent() && m_workspace.service(subject.source()))
        return Depth::Full;
    // While the list fails, more requests would only add to the load or repeat a rejected key.
    const Diagnoser *diagnoser = m_workspace.capability(subject.source(), &Service::diagnoser);
    return diagnoser && subject.isCurrent() ? diagnoser->usefulDepth(*subject.entry)
                                            : Depth::Status;
}

void Diagnoses::read(const Subject &subject, Depth depth, int mostRequests, QObject *context,
                     const std::function<void(Subject)> &done)
{
    // It goes when the read ends, whether that finishes or is abandoned.
    auto *reading = new QObject(context);
    ++m_reading[subject.key()];
    connect(reading, &QObject::destroyed, this, [this, key = subject.key()] {
        if (--m_reading[key] == 0)
            m_reading.remove(key);
        post(this, [this] { emit changed(); });
    });
    const auto conclude = [this, reading, done](const Subject &diagnosed) {
        m_workspace.addDiagnosis(diagnosed);
        post(reading->parent(), [reading, done, diagnosed] {
            delete reading;
            done(diagnosed);
        });
    };
    post(this, [this] { emit changed(); });
    if (hasServers(subject)) {
        probe(subject, reading, conclude);
        return;
    }
    // Having read all that is of use is as deep as it gets.
    const DiagnosisRequest request{subject.entry,
                                   depth >= usefulDepth(subject) ? Depth::Full : depth,
                                   m_workspace.redactor(subject),
                                   mostRequests,
                                   m_patience,
                                   std::bind_front(&Diagnoses::readContext, this, subject)};
    m_workspace.capability(subject.source(), &Service::diagnoser)
        ->diagnose(request, reading, [this, reading, subject, conclude](Diagnosis diagnosis) {
            m_history.addTo(withDiagnosis(subject, std::move(diagnosis)), reading, conclude);
        });
}

void Diagnoses::probe(const Subject &subject, QObject *context,
                      const std::function<void(Subject)> &done)
{
    m_prober.examine(
        subject, m_patience, context, [this, subject, done](const CheckReport &report) {
            const Subject listed = findSubject(m_workspace.fleet(), subject.key());
            const Subject &probed = listed ? listed : subject;
            Diagnosis diagnosis = probed.sandbox().facts->diagnose(*probed.entry);
            diagnosis.depth = Depth::Full;
            // A probe that decided nothing is among the unread already.
            const bool allProbed = probed.entry->probes.size() == probed.sandbox().parts.size();
            for (const Skipped &skipped : report.skipped) {
                if (!allProbed && skipped.name == probed.sandbox().name)
                    diagnosis.unread.append({Evidence::Source::Probe, skipped.text});
            }
            done(withDiagnosis(probed, std::move(diagnosis)));
        });
}

void Diagnoses::readContext(const Subject &subject, QObject *context,
                            const Callback<Explanation> &done)
{
    const Error off{Error::Kind::Forbidden, tr("The organisation has the AI feature off.")};
    if (m_explanations.isOff(subject.source())) {
        post(context, std::bind_front(done, failure(off)));
    } else if (!m_explanations.canAsk(subject)) {
        post(context,
             std::bind_front(done, failure(Error::Kind::Local, tr("The connection is closed."))));
    } else {
        m_explanations.fetch(subject, ExplainMode::Context, context,
                             [done, off](Result<Explanation> reply) {
                                 const bool refused = !reply && reply.error().kind == off.kind;
                                 done(refused ? failure(off) : std::move(reply));
                             });
    }
}

void Diagnoses::advance()
{
    while (!m_queue.empty() && m_queued.size() - qsizetype(m_queue.size()) < Parallel) {
        const QString key = m_queue.front();
        m_queue.pop_front();
        const auto conclude = [this, key](const Subject & /*diagnosed*/) {
            m_queued.remove(key);
            ++m_progress.done;
            advance();
        };
        // It may have changed, healed or gone while it waited.
        const Subject subject = findSubject(m_workspace.fleet(), key);
        if (subject && usefulDepth(subject) > Depth::Status)
            read(subject, Depth::Full, 1, m_runContext, conclude);
        else
            post(m_runContext, std::bind_front(conclude, subject));
    }
    if (m_queued.isEmpty())
        m_progress = {};
    emit changed();
}

} // namespace sandscope
