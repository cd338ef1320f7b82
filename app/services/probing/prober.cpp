#include "app/services/probing/prober.h"

#include <algorithm>

namespace sandscope {

Prober::Prober(Workspace &workspace)
    : m_workspace(workspace)
{}

ProbeRun *Prober::start(const QList<Subject> &subjects, const ProbeRunOptions &options,
                        QObject *context)
{
    auto *run = new ProbeRun(m_workspace, subjects, options, context);
    m_runs.removeAll(nullptr);
    m_runs.append(run);
    connect(run, &ProbeRun::finished, run, &QObject::deleteLater);
    connect(run, &ProbeRun::finished, this, &Prober::busyChanged);
    connect(run, &QObject::destroyed, this, &Prober::busyChanged, Qt::QueuedConnection);
    emit busyChanged();
    return run;
}

void Prober::examine(const Subject &subject, std::chrono::milliseconds patience, QObject *context,
                     std::function<void(CheckReport)> done)
{
    const Subject sandbox{subject.snapshot, subject.entry};
    ProbeRun *run = start(QList{sandbox} + namesakesOf(sandbox), {}, context);
    m_workspace.clock().after(patience, run, [run] { run->cancel(); });
    connect(run, &ProbeRun::finished, context, [run, context, done = std::move(done)] {
        post(context, std::bind_front(done, run->report()));
    });
}

QList<Subject> Prober::namesakesOf(const Subject &subject) const
{
    constexpr int Enough = 3;
    QMap<ServerKind, int> wanted;
    for (const Part &part : subject.sandbox().parts)
        wanted.insert(ServerKind::of(subject.sandbox(), part), Enough);

    QList<Subject> namesakes;
    for (const EntryPtr &entry : subject.snapshot->entries) {
        if (entry->key == subject.key() || entry->health != Health::Ok || entry->sandbox->isIdle())
            continue;
        for (const Part &part : entry->sandbox->parts) {
            const auto count = wanted.find(ServerKind::of(*entry->sandbox, part));
            // An answer that still counts will do, but one server must be asked now.
            if (count != wanted.end() && (*count)-- > 0
                && (namesakes.isEmpty() || entry->isUnproven(part)))
                namesakes.append({subject.snapshot, entry, part.key});
        }
    }
    return namesakes;
}

bool Prober::isBusyWith(const Subject &subject) const
{
    return std::ranges::any_of(m_runs, [&subject](const QPointer<ProbeRun> &run) {
        return run && run->isBusyWith(subject);
    });
}

} // namespace sandscope
