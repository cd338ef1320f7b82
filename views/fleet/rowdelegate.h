#pragma once

#include <QStyledItemDelegate>

namespace sandscope {

/// Draws a cell by the roles of models/items/roles.h: its marks, and its text on one line.
class RowDelegate final : public QStyledItemDelegate
{
    Q_OBJECT

public:
    /// Between the text and each side of the cell, and beside a mark.
    static constexpr int Padding = 5;

    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;
};

/// What the delegate shows of the cell's text in `width` pixels.
QString fittedText(const QModelIndex &index, const QFontMetrics &metrics, int width);

} // namespace sandscope
