#pragma once

#include "app/services/services.h"
#include "views/fleet/fleetpage.h"

namespace sandscope::gui {

/// Gives the trees and their filter what the services know beyond the lists.
class FleetController final : public QObject
{
    Q_OBJECT

public:
    FleetController(FleetPage &page, const Actions &actions, Services &services);

private:
    void lookUp();
    void showContext();
    void markExplained(const QString &entryKey);
    void askForOwners();

    FleetPage &m_page;
    Services &m_services;
};

} // namespace sandscope::gui
