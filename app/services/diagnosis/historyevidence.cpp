#include "app/services/diagnosis/historyevidence.h"

#include "models/core/times.h"

namespace sandscope {
namespace {

constexpr qsizetype MostLines = 3;

template<typename T>
bool isOfHistory(const T &evidence)
{
    return evidence.source == Evidence::Source::History;
}

Subject withLeads(Subject subject, const Result<History::Leads> &leads)
{
    Diagnosis diagnosis = *subject.entry->diagnosis;
    diagnosis.evidence.removeIf(isOfHistory<Evidence>);
    diagnosis.unread.removeIf(isOfHistory<UnreadEvidence>);
    if (!leads)
        diagnosis.unread.append({Evidence::Source::History, leads.error().cause});
    const QList<Change> changes = leads ? leads->value(subject.key()) : QList<Change>();
    for (const Change &change : changes.mid(0, MostLines)) {
        diagnosis.evidence.append(
            {Evidence::Source::History,
             HistoryEvidence::tr("%1 (seen %2)").arg(change.text(), exactTime(change.time))});
    }
    if (changes.size() > MostLines) {
        diagnosis.unread.append({Evidence::Source::History,
                                 HistoryEvidence::tr("%n more change(s) came before the break.",
                                                     nullptr, int(changes.size() - MostLines))});
    }
    Entry entry = *subject.entry;
    entry.diagnosis = std::make_shared<const Diagnosis>(std::move(diagnosis));
    subject.entry = std::make_shared<const Entry>(std::move(entry));
    return subject;
}

} // namespace

HistoryEvidence::HistoryEvidence(Workspace &workspace, History &history)
    : m_workspace(workspace)
    , m_history(history)
{
    connect(&history, &History::recorded, this, &HistoryEvidence::updateRows);
}

void HistoryEvidence::addTo(const Subject &subject, QObject *context,
                            const std::function<void(Subject)> &done)
{
    m_history.leads({subject}, context, [subject, done](const Result<History::Leads> &leads) {
        done(withLeads(subject, leads));
    });
}

void HistoryEvidence::updateRows(const SnapshotPtr &snapshot, const QList<Change> &changes)
{
    QSet<QString> known = m_withoutLeads.take(snapshot->id);
    for (const Change &change : changes)
        known.remove(change.entryKey);
    QList<Subject> subjects;
    for (const EntryPtr &entry : snapshot->entries) {
        if (!entry->diagnosis
            || std::ranges::any_of(entry->diagnosis->evidence, isOfHistory<Evidence>))
            continue;
        m_withoutLeads[snapshot->id].insert(entry->key);
        if (!known.contains(entry->key))
            subjects.append({snapshot, entry});
    }
    if (subjects.isEmpty())
        return;
    m_history.leads(subjects, this, [this, subjects](const Result<History::Leads> &leads) {
        for (const Subject &subject : subjects) {
            if (leads && leads->contains(subject.key())) {
                m_withoutLeads[subject.snapshot->id].remove(subject.key());
                m_workspace.addDiagnosis(withLeads(subject, leads));
            }
        }
    });
}

} // namespace sandscope
