#pragma once

#include "views/common/actions.h"
#include "views/common/sheetview.h"
#include "views/dialogs/connectionsdialog.h"

namespace sandscope {

/// Stands in for the trees while there is nothing to show.
class WelcomePage final : public QWidget
{
    Q_OBJECT

public:
    explicit WelcomePage(const Actions &actions);

    /// What was found on this machine, none of which can be used as it is.
    void setFound(const QList<ConnectionRow> &rows, bool stillLooking, const QString &keyVariables);

signals:
    void addRequested();

private:
    SheetView *m_found = new SheetView(tr("Found on this machine"));
};

} // namespace sandscope
