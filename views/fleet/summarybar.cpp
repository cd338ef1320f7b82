#include "views/fleet/summarybar.h"

#include "models/core/printable.h"

#include <QBoxLayout>
#include <QEvent>
#include <QToolButton>

namespace sandscope {

SummaryBar::SummaryBar()
{
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    for (const Health health : AllHealths)
        addChip(markOf(health), "health:" + healthId(health));
    addChip({}, "expires<2h");
    addChip({}, "finding:forgotten");
    addChip(Mark::Stale, "is:stale");
    row->addStretch();
    updateIcons();
}

void SummaryBar::addChip(std::optional<Mark> mark, const QString &term)
{
    auto *button = new QToolButton;
    button->setAutoRaise(true);
    button->setCheckable(true);
    button->setToolButtonStyle(mark ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonTextOnly);
    button->setToolTip(plainToolTip(tr("Filter by %1").arg(term)));
    connect(button, &QToolButton::clicked, this, [this, term] { emit termClicked(term); });
    layout()->addWidget(button);
    m_chips.append({button, mark, term});
}

void SummaryBar::setCounts(const RowCounts &counts,
                           const std::function<bool(const QString &)> &isActive)
{
    auto chip = m_chips.begin();
    const auto setNext = [&](int count, const QString &text) {
        chip->count = count;
        chip->button->setAccessibleName(text);
        chip->button->setChecked(isActive(chip->term));
        chip->button->setHidden(count == 0 && !chip->button->isChecked());
        ++chip;
    };
    for (const Health health : AllHealths) {
        const int count = counts.health.of(health);
        const bool onlyLeased = health == Health::Ok && counts.unproven > 0;
        const Mark mark = onlyLeased ? Mark::Unproven : markOf(health);
        if (std::exchange(chip->mark, mark) != mark)
            updateIcons();
        setNext(count, onlyLeased ? tr("%n without error", nullptr, count)
                                  : healthCountText(health, count));
    }
    setNext(counts.expiring, tr("%n expiring", nullptr, counts.expiring));
    setNext(counts.forgotten, tr("%n forgotten", nullptr, counts.forgotten));
    setNext(counts.stale, tr("%n stale", nullptr, counts.stale));
    fitTexts();
}

// Where the words do not fit, the least urgent counts keep only their marks and numbers. One that
// has no mark always keeps its word.
void SummaryBar::fitTexts()
{
    int spare = width();
    for (const Chip &chip : std::as_const(m_chips)) {
        chip.button->setText(chip.button->accessibleName());
        spare -=
            chip.button->isHidden() ? 0 : chip.button->sizeHint().width() + layout()->spacing();
    }
    for (auto chip = m_chips.crbegin(); chip != m_chips.crend() && spare < 0; ++chip) {
        if (!chip->mark || chip->button->isHidden())
            continue;
        spare += chip->button->sizeHint().width();
        chip->button->setText(QString::number(chip->count));
        spare -= chip->button->sizeHint().width();
    }
}

void SummaryBar::resizeEvent(QResizeEvent * /*event*/)
{
    fitTexts();
}

// As high with no counts as with some, so that the tree does not jump when they come.
QSize SummaryBar::minimumSizeHint() const
{
    return {1, m_chips.first().button->sizeHint().height()};
}

void SummaryBar::changeEvent(QEvent *event)
{
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        updateIcons();
}

void SummaryBar::updateIcons()
{
    for (const Chip &chip : std::as_const(m_chips)) {
        chip.button->setIconSize({markSize(*this), markSize(*this)});
        if (chip.mark)
            chip.button->setIcon(markPixmap(*chip.mark, *this));
    }
}

} // namespace sandscope
