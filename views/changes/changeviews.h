#pragma once

#include "models/domain/changes.h"
#include "views/common/sheetview.h"

class QListWidget;

namespace sandscope {

/// A sandbox's health over time, hatched where we were not looking.
class Timeline final : public QWidget
{
    Q_OBJECT

public:
    Timeline();

    void setStretches(const QList<Stretch> &stretches);
    QSize sizeHint() const override;

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QRectF placeOf(const Stretch &stretch) const;

    QList<Stretch> m_stretches;
};

/// One sandbox's timeline above its changes.
class ChangesPage final : public QWidget
{
    Q_OBJECT

public:
    ChangesPage();

    void setSubject(const Subject &subject, const History &history, const QDateTime &now);

private:
    Timeline *m_timeline = new Timeline;
    SheetView *m_view = new SheetView(tr("Changes of the sandbox"));
};

/// What changed anywhere, the latest first.
class FleetChanges final : public QWidget
{
    Q_OBJECT

public:
    FleetChanges();

    /// Adds what is new since the last call.
    void catchUp(const History &history);

signals:
    void sandboxActivated(const QString &entryKey);

private:
    QListWidget *m_list;
    QWidget *m_hint;
    qint64 m_seen = 0;
};

} // namespace sandscope
