#pragma once

#include "views/fleet/placekeeper.h"

#include <QTreeView>

namespace sandscope {

/// The view of one TreeModel: its columns, and what it says when it has no rows.
class FleetTree final : public QTreeView
{
    Q_OBJECT

public:
    /// Takes ownership of `model`.
    FleetTree(TreeModel *model, const QString &accessibleName);

    TreeModel &treeModel() const { return *m_model; }
    PlaceKeeper &place() const { return *m_place; }

    /// Selects the row alone and scrolls to it. Returns false when the tree has no such row.
    bool selectRow(const RowId &id);
    /// Shown while there is no sandbox.
    void setPlaceholder(const QString &title, const QString &hint);
    /// Shows the columns that the user chose, that have values, and that fit.
    void fitColumns();

    void fillColumnsMenu(QMenu &menu);
    void fillSortMenu(QMenu &menu);

    QVariantMap saveLayout() const;
    void restoreLayout(const QVariantMap &layout);

protected:
    void drawBranches(QPainter *painter, const QRect &rect,
                      const QModelIndex &index) const override;
    void initViewItemOption(QStyleOptionViewItem *option) const override;
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    int widthOf(qsizetype section) const;

    TreeModel *m_model;
    PlaceKeeper *m_place;
    /// What the user has set, by the number of the column. New columns go at the end.
    QVariantMap m_chosenColumns;
    QVariantMap m_chosenWidths;
    bool m_fitting = false;
    mutable bool m_drawingSelectedArrow = false;
    /// Kept between paints, because Fusion caches a pixmap for each new palette.
    mutable QPalette m_selectedArrowPalette;
    QString m_placeholderTitle;
    QString m_placeholderHint;
    bool m_hasPaintedRows = false;
};

} // namespace sandscope
