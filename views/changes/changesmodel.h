#pragma once

#include "models/domain/changes.h"

#include <QAbstractTableModel>

namespace sandscope {

/// Changes, the latest first.
class ChangesModel final : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Time, Sandbox, Text, ColumnCount };

    /// `view` gives the marks their size and colours, and owns the model.
    explicit ChangesModel(QWidget &view);

    /// `changes` are the oldest first. Rows that stay keep their place, unless most do not.
    void setChanges(QList<Change> changes, const QDateTime &now);
    const Change &at(int row) const { return m_changes.at(row); }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QWidget &m_view;
    QList<Change> m_changes;
    QDateTime m_now;
};

} // namespace sandscope
