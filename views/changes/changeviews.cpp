#include "views/changes/changeviews.h"

#include "models/core/times.h"
#include "views/common/labels.h"
#include "views/common/theme.h"

#include <QBoxLayout>
#include <QHelpEvent>
#include <QListWidget>
#include <QPainter>
#include <QToolTip>

namespace sandscope {
namespace {

QString stretchText(const Stretch &stretch)
{
    return Timeline::tr("%1 to %2: %3")
        .arg(clockTime(stretch.from), clockTime(stretch.to),
             stretch.health ? healthTitle(*stretch.health) : Timeline::tr("Not seen"));
}

} // namespace

Timeline::Timeline()
{
    setAccessibleName(tr("Timeline"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void Timeline::setStretches(const QList<Stretch> &stretches)
{
    m_stretches = stretches;
    QStringList texts;
    for (const Stretch &stretch : stretches.last(std::min<qsizetype>(stretches.size(), 10)))
        texts << stretchText(stretch);
    setAccessibleDescription(texts.join(u". "));
    setHidden(stretches.isEmpty());
    update();
}

QSize Timeline::sizeHint() const
{
    return {100, 2 * fontMetrics().height() + 6};
}

QRectF Timeline::placeOf(const Stretch &stretch) const
{
    const QDateTime &start = m_stretches.first().from;
    const double scale =
        width() / double(std::max<qint64>(start.msecsTo(m_stretches.last().to), 1));
    return {double(start.msecsTo(stretch.from)) * scale, 0,
            std::max(double(stretch.from.msecsTo(stretch.to)) * scale, 2.0),
            fontMetrics().height() + 3.0};
}

bool Timeline::event(QEvent *event)
{
    if (const auto *help = dynamic_cast<QHelpEvent *>(event)) {
        for (const Stretch &stretch : std::as_const(m_stretches)) {
            if (placeOf(stretch).contains(help->pos()))
                QToolTip::showText(help->globalPos(), stretchText(stretch), this);
        }
        return true;
    }
    return QWidget::event(event);
}

void Timeline::paintEvent(QPaintEvent * /*event*/)
{
    if (m_stretches.isEmpty())
        return;
    QPainter painter(this);
    const int side = markSize(*this);
    for (const Stretch &stretch : std::as_const(m_stretches)) {
        const QRectF place = placeOf(stretch);
        if (!stretch.health) {
            painter.fillRect(place, QBrush(mutedColour(palette()), Qt::BDiagPattern));
            continue;
        }
        painter.fillRect(place, healthColour(*stretch.health, palette()));
        if (place.width() > side + 6) {
            painter.drawPixmap(
                (place.center() - QPointF(side, side) / 2).toPoint(),
                markPixmap(markOf(*stretch.health), palette().color(QPalette::Base), *this));
        }
    }
    painter.setPen(mutedColour(palette()));
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignBottom, clockTime(m_stretches.first().from));
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom, tr("now"));
}

ChangesPage::ChangesPage()
{
    m_view->setPlaceholder(tr("No changes"), tr("What changes while Sandscope runs shows here."));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 0);
    layout->addWidget(m_timeline);
    layout->addWidget(m_view, 1);
}

void ChangesPage::setSubject(const Subject &subject, const History &history, const QDateTime &now)
{
    m_timeline->setStretches(history.timeline(subject, now));
    Sheet sheet;
    sheet.begin(tr("Latest first"));
    QList<Change> changes = history.changesOf(subject.key());
    std::ranges::reverse(changes);
    for (const Change &change : std::as_const(changes)) {
        sheet.add({.label = clockTime(change.time),
                   .value = change.text,
                   .health = change.after.value_or(Health::Unknown),
                   .time = change.time});
    }
    m_view->setContent({.identity = subject.key(), .sheet = sheet});
}

FleetChanges::FleetChanges()
    : m_list(new QListWidget)
    , m_hint(new PlainLabel(tr("Nothing has changed since Sandscope started."), PlainLabel::Muted))
{
    m_list->setAccessibleName(tr("Changes across the fleet"));
    m_list->setUniformItemSizes(true);
    m_list->hide();
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 2, 2, 2);
    layout->addWidget(m_hint, 0, Qt::AlignCenter);
    layout->addWidget(m_list);
    const auto activate = [this](const QListWidgetItem *item) {
        emit sandboxActivated(item->data(Qt::UserRole).toString());
    };
    connect(m_list, &QListWidget::itemActivated, this, activate);
    connect(m_list, &QListWidget::itemClicked, this, activate);
}

void FleetChanges::catchUp(const History &history)
{
    const std::deque<Change> &changes = history.changes();
    const qint64 fresh = std::min(history.recorded() - std::exchange(m_seen, history.recorded()),
                                  qint64(changes.size()));
    for (auto change = changes.end() - fresh; change != changes.end(); ++change) {
        auto *item = new QListWidgetItem(
            markPixmap(markOf(change->after.value_or(Health::Unknown)), *this),
            clockTime(change->time) + "   " + change->sandboxName + " · " + change->text);
        item->setData(Qt::UserRole, change->entryKey);
        item->setToolTip(exactTime(change->time));
        m_list->insertItem(0, item);
    }
    while (size_t(m_list->count()) > changes.size())
        delete m_list->takeItem(m_list->count() - 1);
    m_hint->setHidden(!changes.empty());
    m_list->setHidden(changes.empty());
}

} // namespace sandscope
