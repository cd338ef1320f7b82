#pragma once

#include "views/common/banner.h"
#include "views/common/sheetview.h"

class QPushButton;

namespace sandscope {

/// A sheet that is fetched on demand, perhaps a page at a time, and that fails in its own place.
class SheetPage final : public QWidget
{
    Q_OBJECT

public:
    explicit SheetPage(const QString &accessibleName);

    void beginLoading();
    /// `whenEmpty` is said of a sheet with no rows.
    void setSheet(const QString &identity, const Sheet &sheet, const QString &whenEmpty,
                  bool hasMore = false);
    /// What has loaded stays.
    void showError(const QString &text);

    void showQuotation(const QString &quotation) { m_view->showQuotation(quotation); }

signals:
    void moreRequested();

private:
    Banner *m_banner = new Banner;
    SheetView *m_view;
    QPushButton *m_more;
};

} // namespace sandscope
