#pragma once

#include <QObject>

#include <functional>

namespace sandscope::gui {

/// The desktop's notifications. On Linux it calls the service itself, because Qt's own call swaps
/// the tray's icon and delivers no click.
class Notifier final : public QObject
{
    Q_OBJECT

public:
    struct Message
    {
        QString title;
        QString text;
        QString target;            ///< Comes back with a click.
        bool replacesLast = false; ///< It takes the place of the one before, if that still shows.
    };

    /// Calls `undelivered` where there is no notification service.
    void notify(const Message &message, const std::function<void()> &undelivered);

signals:
    /// On Wayland, only the token lets a window come to the front.
    void clicked(const QString &target, const QString &activationToken);

private slots:
    void keepToken(uint id, const QString &token);
    void invoke(uint id);
    void forget(uint id);

private:
    QHash<uint, QString> m_targets; ///< Of the notifications that are showing.
    uint m_last = 0;
    QString m_token;
    bool m_listening = false;
};

} // namespace sandscope::gui
