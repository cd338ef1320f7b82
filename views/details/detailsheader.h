#pragma once

#include "views/common/banner.h"
#include "views/common/selection.h"

namespace sandscope {

/// Names what is selected, gives its status, and says when it is old.
class DetailsHeader final : public QWidget
{
    Q_OBJECT

public:
    DetailsHeader();

    /// `remark` is shown about a subject that is current.
    void showSelection(const Selection &selection, const QDateTime &now, bool watched,
                       const QString &remark);

private:
    PlainLabel *m_title = new PlainLabel({}, PlainLabel::Bold | PlainLabel::Elided);
    PlainLabel *m_subtitle = new PlainLabel({}, PlainLabel::Muted | PlainLabel::Elided);
    MarkLabel *m_mark = new MarkLabel;
    PlainLabel *m_status = new PlainLabel;
    Banner *m_banner = new Banner;
};

} // namespace sandscope
