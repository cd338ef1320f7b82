#pragma once

#include "views/inspector/causerows.h"

#include <QListWidget>

namespace sandscope {

/// The ranking of causes, each with its count and a bar. It is no higher than its rows.
class CauseList final : public QListWidget
{
    Q_OBJECT

public:
    CauseList();

    /// The current row and the scroll position stay.
    void setRows(const QList<CauseRow> &rows);
    const QList<CauseRow> &rows() const { return m_rows; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {}; }

signals:
    void picked(const sandscope::CauseRow &row);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    QList<CauseRow> m_rows;
};

} // namespace sandscope
