#pragma once

#include "models/core/error.h"
#include "models/domain/snapshot.h"
#include "models/domain/timeline.h"

#include <QWidget>

namespace sandscope {

class SheetView;
class TimelineBar;

/// One sandbox's timeline above its changes.
class ChangesPage final : public QWidget
{
    Q_OBJECT

public:
    ChangesPage();

    /// Shows nothing of another sandbox while the history of this one is being read.
    void setSubject(const Subject &subject);
    const Subject &subject() const { return m_subject; }
    void setHistory(const Result<ChangeList> &history, const QDateTime &now);

private:
    TimelineBar *m_timeline;
    SheetView *m_view;
    Subject m_subject;
};

} // namespace sandscope
