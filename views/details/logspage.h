#pragma once

#include "models/domain/snapshot.h"
#include "views/details/logview.h"

class QComboBox;

namespace sandscope {

/// The log of one fork or resource of a sandbox.
class LogsPage final : public QWidget
{
    Q_OBJECT

public:
    LogsPage();

    /// The parts of the subject that have a log.
    static QList<LogTarget> targetsOf(const Subject &subject);

    void setSubject(const Subject &subject);
    LogTarget target() const;
    bool isFollowing() const;

    void beginLoading();
    void append(const QList<LogLine> &lines);
    LogView &view() const { return *m_view; }

signals:
    void targetChanged();
    void followingChanged();

private:
    void showTarget();

    QComboBox *m_targetBox;
    QLineEdit *m_step;
    QComboBox *m_containerBox;
    QCheckBox *m_follow;
    LogView *m_view = new LogView(tr("Log"), true);
    QList<LogTarget> m_targets;
    QString m_appliedStep;
};

} // namespace sandscope
