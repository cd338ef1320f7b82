#include "views/details/detailsheader.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/tr.h"
#include "models/report/describe.h"

#include <QGridLayout>

namespace sandscope {
namespace {

struct Heading
{
    QString title;
    QString subtitle;
    std::optional<Mark> mark;
    QString status;
    QString notice;
};

QString kindText(const Subject &subject)
{
    const Sandbox &sandbox = subject.sandbox();
    if (const Part *part = subject.part())
        return Tr::tr("%1 of %2").arg(partKindTitle(part->kind), sandbox.name);

    return sandbox.hosted ? Tr::tr("Hosted sandbox") : Tr::tr("Sandbox");
}

Heading subjectHeading(const Subject &subject, const QDateTime &now, bool watched,
                       const QString &remark)
{
    const Entry &entry = *subject.entry;
    const Part *part = subject.part();
    Heading heading{.title = part ? part->name : subject.sandbox().name,
                    .subtitle = joined({kindText(subject), subject.source().title(),
                                        watched ? Tr::tr("watched") : QString()},
                                       " · "),
                    .notice = remark};
    if (!subject.isCurrent()) {
        heading.mark = Mark::Stale;
        heading.status = subject.listed ? Tr::tr("Stale") : Tr::tr("No longer listed");
        heading.notice = stalenessText(subject, now);
    } else if (const std::optional<Health> health = part ? entry.partHealth(*part) : entry.health) {
        heading.mark = markOf(*health);
        heading.status = part ? entry.partStatusText(*part) : entry.statusText();
    }
    return heading;
}

Heading sourceHeading(const Snapshot &snapshot, qsizetype count, const QDateTime &now)
{
    return {.title = snapshot.fullTitle(),
            .subtitle = snapshot.lastSuccess.isValid() ? sandboxCount(count) : QString(),
            .status = snapshot.stateText(),
            .notice = failureText(snapshot, now)};
}

Heading rowsHeading(const Selection &selection)
{
    const QString rows = Tr::tr("%n row(s)", nullptr, int(selection.subjects.size()));
    Heading heading = selection.groupTitle.isEmpty() ? Heading{rows, Tr::tr("Selected")}
                                                     : Heading{oneLine(selection.groupTitle), rows};
    if (const auto stale = std::ranges::count(selection.subjects, false, &Subject::isCurrent))
        heading.notice =
            Tr::tr("Stale: %1 of these, which are counted as they were last seen.").arg(stale);
    return heading;
}

} // namespace

DetailsHeader::DetailsHeader()
{
    m_title->scaleFont(1.2);
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(2, 2, 2, 4);
    layout->setVerticalSpacing(0);
    layout->addWidget(m_title, 0, 0);
    layout->addWidget(m_mark, 0, 1);
    layout->addWidget(m_status, 0, 2);
    layout->addWidget(m_subtitle, 1, 0, 1, 3);
    layout->addWidget(m_banner, 2, 0, 1, 3);
    layout->setColumnStretch(0, 1);
}

void DetailsHeader::showSelection(const Selection &selection, const QDateTime &now, bool watched,
                                  const QString &remark)
{
    Heading heading;
    if (selection.focus)
        heading = subjectHeading(selection.focus, now, watched, remark);
    else if (selection.source)
        heading = sourceHeading(*selection.source, selection.subjects.size(), now);
    else if (!selection.subjects.isEmpty())
        heading = rowsHeading(selection);
    setHidden(heading.title.isEmpty());
    m_title->setText(heading.title);
    m_subtitle->setText(heading.subtitle);
    m_mark->setMark(heading.mark);
    m_status->showText(heading.status);
    m_banner->showMessage(Mark::Degraded, heading.notice);
}

} // namespace sandscope
