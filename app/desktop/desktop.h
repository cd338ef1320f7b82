#pragma once

#include <QObject>

namespace sandscope::gui {

/// What Qt 6.4 does not offer of the desktop. Nothing here waits for an answer.
class Desktop final : public QObject
{
    Q_OBJECT

public:
    /// Begins to listen to the desktop's colour scheme.
    void followColourScheme();
    /// Begins to listen to the state of the network.
    void followNetwork();

signals:
    void prefersDarkChanged(bool dark);
    void networkReturned();

private slots:
    void readColourScheme();
};

} // namespace sandscope::gui
