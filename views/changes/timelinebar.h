#pragma once

#include "models/domain/timeline.h"

#include <QWidget>

namespace sandscope {

/// A sandbox's health over time, hatched where we were not looking.
class TimelineBar final : public QWidget
{
    Q_OBJECT

public:
    TimelineBar();

    void setStretches(const QList<Stretch> &stretches);
    QSize sizeHint() const override;

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QString textOf(const Stretch &stretch) const;
    QRectF placeOf(const Stretch &stretch) const;

    QList<Stretch> m_stretches;
};

} // namespace sandscope
