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
        addChip(markOf(health), "health:" + healthId(health),
                "%1 " + healthTitle(health).toLower());
    addChip(Mark::Info, "expires<2h", tr("%1 expiring"));
    addChip(Mark::Stale, "is:stale", tr("%1 stale"));
    row->addStretch();
    updateIcons();
}

void SummaryBar::addChip(Mark mark, const QString &term, const QString &form)
{
    auto *button = new QToolButton;
    button->setAutoRaise(true);
    button->setCheckable(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setToolTip(plainToolTip(tr("Filter by %1").arg(term)));
    connect(button, &QToolButton::clicked, this, [this, term] { emit termClicked(term); });
    layout()->addWidget(button);
    m_chips.append({button, mark, term, form});
}

void SummaryBar::setCounts(const Counts &counts,
                           const std::function<bool(const QString &)> &isActive)
{
    QList<int> numbers;
    for (const Health health : AllHealths)
        numbers << counts.health.of(health);
    numbers << counts.expiring << counts.stale;
    for (qsizetype i = 0; i < m_chips.size(); ++i) {
        const Chip &chip = m_chips.at(i);
        chip.button->setAccessibleName(chip.form.arg(numbers.at(i)));
        chip.button->setChecked(isActive(chip.term));
        chip.button->setHidden(numbers.at(i) == 0 && !chip.button->isChecked());
    }
    fitTexts();
}

// Where the words do not fit, the least urgent counts keep only their marks and numbers.
void SummaryBar::fitTexts()
{
    const int chrome = markSize(*this) + fontMetrics().height() + 6;
    const auto number = [](const Chip &chip) {
        return chip.button->accessibleName().section(u' ', 0, 0);
    };
    int spare = width();
    for (const Chip &chip : std::as_const(m_chips))
        spare -=
            chip.button->isHidden() ? 0 : chrome + fontMetrics().horizontalAdvance(number(chip));
    for (const Chip &chip : std::as_const(m_chips)) {
        const QString whole = chip.button->accessibleName();
        spare -= chip.button->isHidden()
                     ? 0
                     : fontMetrics().horizontalAdvance(whole.sliced(number(chip).size()));
        chip.button->setText(spare >= 0 ? whole : number(chip));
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
        chip.button->setIcon(markPixmap(chip.mark, *this));
    }
}

} // namespace sandscope
