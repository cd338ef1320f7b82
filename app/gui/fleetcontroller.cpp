#include "app/gui/fleetcontroller.h"

#include "views/fleet/ownerdialog.h"

namespace sandscope::gui {

FleetController::FleetController(FleetPage &page, const Actions &actions, Services &services)
    : m_page(page)
    , m_services(services)
{
    connect(&services.workspace, &Workspace::changed, this, &FleetController::lookUp);
    connect(&page, &FleetPage::filterEdited, this, [this] {
        if (m_page.filter().asksFor(u"mine"))
            m_services.users.lookUp();
    });
    connect(&services.routeGroups, &RouteGroupDirectory::changed, this,
            &FleetController::showContext);
    connect(&services.devboxes, &DevboxDirectory::changed, this,
            [this] { m_services.watches.setContext(m_services.fleetContext(m_page.context())); });
    connect(&services.users, &UserDirectory::changed, this, &FleetController::showContext);
    connect(&services.explanations, &Explanations::changed, this, &FleetController::markExplained);
    connect(&services.conversations, &Conversations::changed, this,
            &FleetController::markExplained);
    connect(actions.owners, &QAction::triggered, this, &FleetController::askForOwners);
    connect(actions.refresh, &QAction::triggered, this, [this] {
        m_services.routeGroups.forgetTimes();
        m_services.users.forget();
    });
    showContext();
}

void FleetController::lookUp()
{
    m_services.routeGroups.update();
    m_services.devboxes.lookUp(allSubjects(m_services.workspace.fleet()));
    if (m_page.filter().asksFor(u"mine") || m_services.watches.asksFor(u"mine"))
        m_services.users.lookUp();
}

void FleetController::showContext()
{
    m_page.setContext(m_services.fleetContext(m_page.context()));
    m_services.watches.setContext(m_page.context());
}

// Those marked earlier are looked at again, since only so many answers are kept.
void FleetController::markExplained(const QString &entryKey)
{
    QSet<QString> candidates = m_page.context().explained;
    candidates.insert(entryKey);
    QSet<QString> explained;
    for (const Subject &subject : allSubjects(m_services.workspace.fleet())) {
        if (candidates.contains(subject.key()) && m_services.latestExplanation(subject))
            explained.insert(subject.key());
    }
    m_page.setExplained(explained);
}

void FleetController::askForOwners()
{
    askForOwnership(&m_page, m_page.context().ownership, m_services.workspace.fleet(),
                    [this](const Ownership &ownership) {
                        FleetContext context = m_page.context();
                        context.ownership = ownership;
                        m_page.setContext(context);
                        m_services.watches.setContext(context);
                    });
}

} // namespace sandscope::gui
