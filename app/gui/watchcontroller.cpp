#include "app/gui/watchcontroller.h"

#include "models/core/text.h"
#include "models/core/times.h"

#include <QApplication>

namespace sandscope::gui {
namespace {

const Finding *expiry(const Entry &entry)
{
    const auto found = std::ranges::find(entry.findings, QStringLiteral("expiring"), &Finding::id);
    return found == entry.findings.end() ? nullptr : &*found;
}

bool canBeWatched(const Subject &subject)
{
    return subject.listed && subject.source().kind != Source::Kind::File;
}

} // namespace

WatchController::WatchController(MainWindow &window, Desktop &desktop, const Clock &clock)
    : m_window(window)
    , m_desktop(desktop)
    , m_clock(clock)
{
    connect(window.commands().watch, &QAction::triggered, this, &WatchController::toggle);
    connect(this, &WatchController::watchedChanged, this, [this] {
        m_window.fleetPage().setWatched({m_watched.keyBegin(), m_watched.keyEnd()});
    });
}

void WatchController::update(const Fleet &fleet)
{
    const qsizetype count = m_watched.size();
    for (const Subject &before : m_watched.values()) {
        if (const Subject now = findSubject(fleet, before.key())) {
            compare(*before.entry, *now.entry);
            m_watched.insert(before.key(), now);
            continue;
        }
        m_watched.remove(before.key());
        // It has not gone when we have merely stopped asking about it.
        const auto stillPolled = [&](const SnapshotPtr &snapshot) {
            return snapshot->id == before.snapshot->id && !snapshot->isLoading()
                   && (snapshot->section != Snapshot::Section::Opened
                       || snapshot->entries.isEmpty());
        };
        if (std::ranges::any_of(fleet, stillPolled))
            tell(*before.entry, tr("%1 is no longer listed"), {});
    }
    if (m_watched.size() != count)
        emit watchedChanged();
}

void WatchController::updateAction()
{
    const QList<Subject> &subjects = m_window.fleetPage().selection().subjects;
    QAction &action = *m_window.commands().watch;
    action.setEnabled(std::ranges::any_of(subjects, canBeWatched));
    action.setChecked(!subjects.isEmpty()
                      && std::ranges::all_of(subjects, [this](const Subject &subject) {
                             return isWatching(subject.key());
                         }));
}

void WatchController::toggle(bool watch)
{
    for (const Subject &subject : m_window.fleetPage().selection().subjects) {
        if (watch && canBeWatched(subject))
            m_watched.insert(subject.key(), subject);
        else
            m_watched.remove(subject.key());
    }
    m_window.say(tr("Watching %1.").arg(sandboxCount(m_watched.size())));
    emit watchedChanged();
}

void WatchController::compare(const Entry &before, const Entry &after)
{
    if (before.health != after.health) {
        if (after.health == Health::Ok)
            tell(after, tr("%1 is ready"), {});
        else if (after.health == Health::Failed)
            tell(after, tr("%1 is failing"), after.mainFindingText());
        else if (after.health == Health::Degraded)
            tell(after, tr("%1 is degraded"), after.mainFindingText());
    }
    if (const Finding *finding = expiry(after); finding && !expiry(before))
        tell(after, tr("%1 is about to expire"), finding->text());
}

void WatchController::tell(const Entry &entry, const QString &title, const QString &text)
{
    const QString heading = title.arg(entry.sandbox->name);
    const QString line = joined({clockTime(m_clock.now()), sentence(heading), text}, " ");
    m_desktop.notify(heading, text, [this, key = entry.key, mark = markOf(entry.health), line] {
        const auto dismiss = [this, key] { m_window.notices().remove("watch " + key); };
        const auto show = [this, key, dismiss] {
            m_window.fleetPage().reveal(key);
            dismiss();
        };
        m_window.notices().post("watch " + key, mark, line,
                                {{tr("Show"), show}, {tr("Dismiss"), dismiss}});
        QApplication::alert(&m_window);
    });
}

} // namespace sandscope::gui
