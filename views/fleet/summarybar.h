#pragma once

#include "models/domain/health.h"
#include "views/common/icons.h"

#include <QWidget>

class QToolButton;

namespace sandscope {

/// The counts above the tree. Each is a button for the filter term that finds its rows.
class SummaryBar final : public QWidget
{
    Q_OBJECT

public:
    struct Counts
    {
        HealthCounts health;
        int expiring = 0;
        int stale = 0;
    };

    SummaryBar();

    /// `isActive` tells whether a term is in the filter.
    void setCounts(const Counts &counts, const std::function<bool(const QString &)> &isActive);
    QSize minimumSizeHint() const override;

signals:
    void termClicked(const QString &term);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    struct Chip
    {
        QToolButton *button;
        Mark mark;
        QString term;
        QString form;
    };

    void addChip(Mark mark, const QString &term, const QString &form);
    void fitTexts();
    void updateIcons();

    QList<Chip> m_chips;
};

} // namespace sandscope
