#pragma once

#include "models/core/error.h"
#include "models/domain/diagnosis.h"
#include "views/details/logview.h"

class QComboBox;
class QListWidget;

namespace sandscope {

/// The jobs of a sandbox, and the output of the one that is picked.
class JobsPage final : public QWidget
{
    Q_OBJECT

public:
    JobsPage();

    void beginLoading();
    /// The job that is picked stays so, and a failure leaves what has loaded.
    void setJobs(const Result<QList<Job>> &jobs, const QDateTime &now);
    /// Picks the job that the line is from and selects the line, now or when they have loaded.
    void showEvidence(const Evidence &evidence);
    std::optional<Job> job() const;
    /// "stdout" or "stderr".
    QString stream() const;
    LogView &view() const { return *m_view; }

signals:
    /// Another job or the other stream was picked.
    void streamChanged();

private:
    Banner *m_banner = new Banner;
    QListWidget *m_list;
    QComboBox *m_streamBox;
    LogView *m_view = new LogView(tr("Job output"), false);
    QList<Job> m_jobs;
    QString m_soughtJob;
};

} // namespace sandscope
