#pragma once

#include "app/gui/desktop.h"
#include "models/core/clock.h"
#include "views/mainwindow.h"

namespace sandscope::gui {

/// Tells the user, once for each change, when a watched sandbox becomes ready, breaks, is about to
/// expire or goes.
class WatchController final : public QObject
{
    Q_OBJECT

public:
    WatchController(MainWindow &window, Desktop &desktop, const Clock &clock);

    void update(const Fleet &fleet);
    void updateAction();
    bool isWatching() const { return !m_watched.isEmpty(); }
    bool isWatching(const QString &entryKey) const { return m_watched.contains(entryKey); }

signals:
    void watchedChanged();

private:
    void toggle(bool watch);
    void compare(const Entry &before, const Entry &after);
    void tell(const Entry &entry, const QString &title, const QString &text);

    MainWindow &m_window;
    Desktop &m_desktop;
    const Clock &m_clock;
    QHash<QString, Subject> m_watched; ///< As last seen.
};

} // namespace sandscope::gui
