#include "views/explain/modelchooser.h"

#include <QActionGroup>
#include <QMenu>

namespace sandscope {

ModelChooser::ModelChooser(QAction *setUp)
    : m_provider(new QAction(this))
    , m_own(new QAction(tr("Your own model"), this))
{
    setAccessibleName(tr("Model to ask"));
    setMenu(new QMenu(this));
    auto *group = new QActionGroup(this);
    for (QAction *action : {m_provider, m_own}) {
        action->setCheckable(true);
        menu()->addAction(group->addAction(action));
    }
    menu()->addSeparator();
    connect(menu()->addAction(tr("Set Up Your Own…")), &QAction::triggered, setUp,
            &QAction::trigger);
    connect(group, &QActionGroup::triggered, this,
            [this](const QAction *action) { emit chosen(action == m_own); });
}

void ModelChooser::showChoice(const QString &provider, bool own)
{
    setVisible(!provider.isEmpty());
    setText(own ? tr("with your own") : tr("with %1").arg(provider));
    m_provider->setText(tr("%1's model").arg(provider));
    (own ? m_own : m_provider)->setChecked(true);
}

} // namespace sandscope
