#include "views/inspector/causespane.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/report/describe.h"
#include "views/common/buttons.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace sandscope {
namespace {

constexpr qsizetype MostRows = 200;

/// Rows of servers or tunnels stand for their sandboxes, each of which counts once.
QList<Subject> sandboxesOf(const QList<Subject> &subjects,
                           const std::function<bool(const Entry &)> &isWanted)
{
    QList<Subject> sandboxes;
    QSet<const Entry *> seen;
    for (Subject subject : subjects) {
        if (!isWanted(*subject.entry) || seen.contains(subject.entry.get()))
            continue;
        seen.insert(subject.entry.get());
        subject.partKey.clear();
        sandboxes.append(subject);
    }
    return sandboxes;
}

QString titleOf(qsizetype problems, qsizetype rows, const Fleet &fleet)
{
    if (problems > 0)
        return CausesPane::tr("%n sandbox(es) (has|have) a problem", nullptr, int(problems));
    if (fleet.isEmpty() || std::ranges::any_of(fleet, &Snapshot::isLoading))
        return CausesPane::tr("Loading…");
    return rows > 0 ? CausesPane::tr("No problem is known") : CausesPane::tr("No sandboxes");
}

QString scopeOf(const Selection &selection)
{
    const QString rows = CausesPane::tr("%n row(s)", nullptr, int(selection.subjects.size()));
    if (selection.source)
        return CausesPane::tr("In %1.").arg(selection.source->fullTitle());
    if (!selection.groupTitle.isEmpty())
        return CausesPane::tr("Among the %1 of %2.").arg(rows, oneLine(selection.groupTitle));
    return selection.subjects.isEmpty() ? QString() : CausesPane::tr("Among %1.").arg(rows);
}

/// What the counts leave out, or take from old data.
QString caveatOf(const Selection &selection, const Fleet &fleet)
{
    const auto stale = std::ranges::count(selection.subjects, false, &Subject::isCurrent);
    const auto unread = std::ranges::count_if(
        fleet, [](const SnapshotPtr &list) { return list->error && !list->isStale(); });
    QStringList sentences;
    if (stale > 0) {
        sentences << CausesPane::tr("Stale: %1 of these, which are counted as they were last seen.")
                         .arg(stale);
    }
    if (unread > 0)
        sentences << CausesPane::tr("%n list(s) could not be read.", nullptr, int(unread));
    return sentences.join(u' ');
}

} // namespace

CausesPane::CausesPane(const Actions &actions)
    : m_actions(actions)
    , m_progress(new QProgressBar)
    , m_cancel(new ActionButton(actions.cancelDiagnose, tr("Stop")))
    , m_check(new ActionButton(actions.check, tr("Check the servers")))
    , m_diagnose(new ActionButton(actions.diagnose, tr("Diagnose"), ActionButton::Primary))
{
    setAccessibleName(tr("Causes"));

    m_title->scaleFont(1.4);
    m_progress->setAccessibleName(tr("Progress of the diagnosis"));
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(8 * fontMetrics().height(), fontMetrics().height() / 2);

    auto *line = new QHBoxLayout;
    line->addWidget(m_subtitle, 1);
    line->addWidget(
        new ActionButton(actions.showChanges, tr("Show the changes"), ActionButton::Link), 0,
        Qt::AlignTop);
    auto *head = new QVBoxLayout;
    head->setContentsMargins(8, 0, 8, 12);
    head->setSpacing(4);
    head->addWidget(m_title);
    head->addLayout(line);
    head->addWidget(m_news);
    head->addWidget(m_banner);

    auto *foot = new QHBoxLayout(m_footer);
    foot->setContentsMargins(8, 10, 8, 4);
    foot->addWidget(m_hint, 1);
    foot->addWidget(m_progress);
    foot->addWidget(m_cancel);
    foot->addWidget(m_check);
    foot->addWidget(m_diagnose);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(head);
    layout->addWidget(m_list);
    layout->addWidget(m_footer);
    layout->addWidget(m_connection, 1);
    layout->addStretch();
    m_news->hide();
    m_connection->hide();
    m_check->hide();
    showProgress(0, 0);
}

void CausesPane::showSelection(const Selection &selection, const Fleet &fleet, const QDateTime &now)
{
    const Fleet lists = selection.source ? Fleet{selection.source} : fleet;
    m_problems = sandboxesOf(selection.subjects, &Entry::isProblem);
    const QList<CauseRow> rows = causeRows(m_problems);
    const int more = int(rows.size() - MostRows);
    m_title->setText(titleOf(m_problems.size(), selection.subjects.size(), lists));
    m_subtitle->setText(
        joined({scopeOf(selection),
                more > 0 ? tr("%n smaller cause(s) (is|are) left out.", nullptr, more) : QString()},
               " "));
    m_banner->showMessage(Mark::Stale, caveatOf(selection, lists));
    m_list->setRows(rows.mid(0, MostRows));
    const bool canCheck = std::ranges::any_of(selection.subjects, [](const Subject &subject) {
        return subject.sandbox().details.testFlag(Detail::Probe);
    });
    m_unproven = sandboxesOf(selection.subjects, [](const Entry &entry) {
                     return entry.isUnproven();
                 }).size();
    m_check->setVisible(canCheck);
    m_diagnose->setHidden(m_problems.isEmpty());
    m_footer->setHidden(m_problems.isEmpty() && !canCheck);
    if (m_progress->isHidden())
        showProgress(0, 0);
    m_connection->setVisible(selection.source != nullptr);
    if (selection.source) {
        m_connection->setContent(
            {.identity = selection.source->id, .sheet = describeSnapshot(*selection.source, now)});
    }
}

void CausesPane::showProgress(qsizetype done, qsizetype total)
{
    m_progress->setVisible(total > 0);
    m_cancel->setVisible(total > 0);
    if (total > 0) {
        m_progress->setRange(0, int(total));
        m_progress->setValue(int(done));
        m_hint->setText(tr("Diagnosed %1 of %2…").arg(done).arg(total));
    } else {
        const QString unproven =
            tr("No probe has shown that %n sandbox(es) (works|work).", nullptr, int(m_unproven));
        const QString hint = joined({m_actions.diagnose->isEnabled() && !m_problems.isEmpty()
                                         ? tr("Diagnose reads the evidence, and runs no model.")
                                         : QString(),
                                     m_unproven > 0 ? unproven : QString()},
                                    " ");
        m_hint->setText(hint.isEmpty() ? tr("There is nothing more to read.") : hint);
    }
}

} // namespace sandscope
