#pragma once

#include "models/domain/evidence.h"
#include "views/common/banner.h"
#include "views/common/textpane.h"

class QCheckBox;

namespace sandscope {

/// The last lines of a log, with search, wrapping, times and saving.
class LogView final : public QWidget
{
    Q_OBJECT

public:
    static constexpr qsizetype MostLines = 50000;

    LogView(const QString &accessibleName, bool hasTimes);

    /// Empties the view, which shows `placeholder` until lines come.
    void reset(const QString &placeholder);
    void append(const QList<LogLine> &lines);
    void setPlaceholder(const QString &text);
    void showError(const QString &text) { m_banner->showMessage(Mark::Failed, text); }
    bool hasFailed() const { return !m_banner->text().isEmpty(); }
    /// Empty for all containers.
    void showOnly(const QString &container);
    TextPane &pane() const { return *m_pane; }

signals:
    void saveRequested(const QString &text);

private:
    QStringList shown(const QList<LogLine> &lines) const;
    void redraw();

    Banner *m_banner = new Banner;
    TextPane *m_pane;
    PlainLabel *m_footer = new PlainLabel({}, PlainLabel::Muted | PlainLabel::Elided);
    QCheckBox *m_times;
    QList<LogLine> m_lines;
    qint64 m_received = 0;
    QString m_container;
    bool m_manyContainers = false;
};

} // namespace sandscope
