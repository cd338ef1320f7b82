#pragma once

#include "views/fleet/linecache.h"

#include <QStyledItemDelegate>

namespace sandscope {

class TreeModel;

/// Gives a status its mark, and quiets what is stale or of second rank.
class RowDelegate final : public QStyledItemDelegate
{
    Q_OBJECT

public:
    RowDelegate(const TreeModel &model, QObject *parent);

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;

private:
    const TreeModel &m_model;
    mutable LineCache m_lines;
};

} // namespace sandscope
