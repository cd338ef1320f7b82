#include "views/fleet/groupingbox.h"

#include "views/common/mnemonic.h"

#include <QMenu>

namespace sandscope {

GroupingBox::GroupingBox()
{
    setAccessibleName(tr("Group by"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(13);
    connect(this, &QComboBox::activated, this,
            [this](int index) { emit chosen(m_groupings.value(index)); });
}

void GroupingBox::setGroupings(QList<Grouping> available, const Grouping &current)
{
    if (!available.contains(current))
        available.append(current);
    if (std::exchange(m_groupings, available) != available) {
        clear();
        for (const Grouping &grouping : std::as_const(available))
            addItem(tr("Group: %1").arg(grouping.title()));
    }
    if (const int index = int(available.indexOf(current)); currentIndex() != index)
        setCurrentIndex(index);
}

void GroupingBox::fillMenu(QMenu &menu)
{
    for (const Grouping &grouping : std::as_const(m_groupings)) {
        QAction *action = menu.addAction(withMnemonic(grouping.title(), menu), this,
                                         [this, grouping] { emit chosen(grouping); });
        action->setCheckable(true);
        action->setChecked(grouping == m_groupings.value(currentIndex()));
    }
}

} // namespace sandscope
