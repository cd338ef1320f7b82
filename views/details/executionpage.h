#pragma once

#include "views/details/logview.h"

class QLineEdit;

namespace sandscope {

/// The status and the log of the execution whose name the user gives. No service lists them.
class ExecutionPage final : public QWidget
{
    Q_OBJECT

public:
    ExecutionPage();

    /// The name that was last entered. It stays from one sandbox to the next.
    const QString &name() const { return m_name; }
    LogView &view() const { return *m_view; }

    void beginLoading();
    void append(const QString &status, const QList<LogLine> &lines);
    void showError(const QString &text);

signals:
    void nameEntered();

private:
    QString m_name;
    QLineEdit *m_nameEdit;
    PlainLabel *m_status = new PlainLabel({}, PlainLabel::Bold);
    LogView *m_view = new LogView(tr("Execution log"), false);
};

} // namespace sandscope
