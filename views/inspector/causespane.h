#pragma once

#include "views/common/actions.h"
#include "views/common/banner.h"
#include "views/common/selection.h"
#include "views/common/sheetview.h"
#include "views/inspector/causelist.h"

class QProgressBar;

namespace sandscope {

/// What is wrong with many sandboxes, by cause: the whole fleet, a group or a selection.
class CausesPane final : public QWidget
{
    Q_OBJECT

public:
    explicit CausesPane(const Actions &actions);

    /// With nothing selected, `selection.subjects` are the rows that pass the filter.
    void showSelection(const Selection &selection, const Fleet &fleet, const QDateTime &now);
    /// Of Diagnose. `total` is 0 while it is not running.
    void showProgress(qsizetype done, qsizetype total);
    /// The sandboxes that are counted.
    const QList<Subject> &problems() const { return m_problems; }
    /// What happened since the user last looked. Empty for nothing.
    void showNews(const QString &text) { m_news->showText(text); }
    CauseList &list() const { return *m_list; }

private:
    const Actions &m_actions;
    QList<Subject> m_problems;
    qsizetype m_unproven = 0;
    PlainLabel *m_title = new PlainLabel({}, PlainLabel::Bold | PlainLabel::Elided);
    PlainLabel *m_subtitle = new PlainLabel({}, PlainLabel::Muted | PlainLabel::Wrapped);
    PlainLabel *m_news = new PlainLabel({}, PlainLabel::Muted | PlainLabel::Wrapped);
    Banner *m_banner = new Banner;
    CauseList *m_list = new CauseList;
    QWidget *m_footer = new QWidget;
    PlainLabel *m_hint = new PlainLabel({}, PlainLabel::Muted | PlainLabel::Wrapped);
    QProgressBar *m_progress;
    QWidget *m_cancel;
    QWidget *m_check;
    QWidget *m_diagnose;
    SheetView *m_connection = new SheetView(tr("Connection details"));
};

} // namespace sandscope
