#pragma once

#include "views/fleet/placekeeper.h"
#include "views/fleet/treecolumns.h"

#include <QTreeView>

namespace sandscope {

/// The view of one TreeModel, and what it says when it has no rows.
class FleetTree final : public QTreeView
{
    Q_OBJECT

public:
    /// Takes ownership of `model`.
    FleetTree(TreeModel *model, const QString &accessibleName);

    TreeModel &treeModel() const { return *m_model; }
    PlaceKeeper &place() const { return *m_place; }
    TreeColumns &columns() const { return *m_columns; }

    /// Selects the row alone and scrolls to it. Returns false when the tree has no such row.
    bool selectRow(const RowId &id);
    /// Shown while there is no sandbox.
    void setPlaceholder(const QString &title, const QString &hint);
    void restoreLayout(const QVariantMap &layout) const { m_columns->restoreLayout(layout); }

protected:
    void drawBranches(QPainter *painter, const QRect &rect,
                      const QModelIndex &index) const override;
    void initViewItemOption(QStyleOptionViewItem *option) const override;
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    TreeModel *m_model;
    PlaceKeeper *m_place;
    TreeColumns *m_columns;
    mutable bool m_drawingSelectedArrow = false;
    /// Kept between paints, because Fusion caches a pixmap for each new palette.
    mutable QPalette m_selectedArrowPalette;
    QString m_placeholderTitle;
    QString m_placeholderHint;
    bool m_hasPaintedRows = false;
};

} // namespace sandscope
