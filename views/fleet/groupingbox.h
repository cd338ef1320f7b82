#pragma once

#include "models/items/sandboxesmodel.h"

#include <QComboBox>

class QMenu;

namespace sandscope {

/// Offers the groupings that apply to the fleet.
class GroupingBox final : public QComboBox
{
    Q_OBJECT

public:
    GroupingBox();

    /// `current` is offered whether or not it is `available`.
    void setGroupings(QList<Grouping> available, const Grouping &current);
    /// Makes the same offer in a menu.
    void fillMenu(QMenu &menu);

signals:
    void chosen(const sandscope::Grouping &grouping);

private:
    QList<Grouping> m_groupings;
};

} // namespace sandscope
