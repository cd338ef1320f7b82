#include "tests/gui/windowdriver.h"
#include "tests/support/sessionbus.h"
#include "views/common/theme.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusVariant>
#include <QDBusVirtualObject>
#include <QNetworkInformation>
#include <QThread>

using namespace sandscope;
using namespace sandscope::test;
using namespace std::chrono_literals;

namespace {

/// Stands in for the desktop's notification service and settings portal, on a real bus.
class FakeDesktop final : public QDBusVirtualObject
{
public:
    enum ColourScheme : quint8 { NoPreference, Dark, Light };

    FakeDesktop()
    {
        m_bus.registerVirtualObject("/org/freedesktop", this, QDBusConnection::SubPath);
        m_bus.registerService("org.freedesktop.Notifications");
        m_bus.registerService("org.freedesktop.portal.Desktop");
    }
    ~FakeDesktop() override { QDBusConnection::disconnectFromBus(m_bus.name()); }
    Q_DISABLE_COPY_MOVE(FakeDesktop)

    void setColourScheme(ColourScheme scheme)
    {
        m_scheme = scheme;
        m_bus.send(QDBusMessage::createSignal("/org/freedesktop/portal/desktop",
                                              "org.freedesktop.portal.Settings", "SettingChanged")
                   << "org.freedesktop.appearance"
                   << "color-scheme" << wrapped(uint(scheme)));
    }

    /// Each as "summary: body".
    const QStringList &notifications() const { return m_notifications; }

private:
    static QVariant wrapped(const QVariant &value)
    {
        return QVariant::fromValue(QDBusVariant(value));
    }

    QString introspect(const QString & /*path*/) const override { return {}; }

    bool handleMessage(const QDBusMessage &message, const QDBusConnection & /*bus*/) override
    {
        QMetaObject::invokeMethod(this, [this, message] { answer(message); });
        return true;
    }

    void answer(const QDBusMessage &message)
    {
        const QVariantList arguments = message.arguments();
        if (message.member() == u"Notify" && message.signature() == u"susssasa{sv}i") {
            m_notifications << arguments.at(3).toString() + ": " + arguments.at(4).toString();
            m_bus.send(message.createReply(uint(m_notifications.size())));
        } else if (message.member() == u"Read" && arguments.value(1) == "color-scheme") {
            m_bus.send(message.createReply(wrapped(wrapped(uint(m_scheme)))));
        } else {
            m_bus.send(message.createErrorReply(QDBusError::UnknownMethod, {}));
        }
    }

    QDBusConnection m_bus = QDBusConnection::connectToBus(QDBusConnection::SessionBus, "desktop");
    ColourScheme m_scheme = NoPreference;
    QStringList m_notifications;
};

/// It has a thread of its own, because Qt blocks the main one while it asks for the state.
class FakeNetworkManager final : public QDBusVirtualObject
{
public:
    enum State : quint8 { Disconnected = 20, Connected = 70 };

    FakeNetworkManager()
    {
        moveToThread(&m_thread);
        m_thread.start();
        m_bus.registerVirtualObject("/org/freedesktop/NetworkManager", this);
        m_bus.registerService("org.freedesktop.NetworkManager");
    }
    ~FakeNetworkManager() override
    {
        QDBusConnection::disconnectFromBus(m_bus.name());
        m_thread.quit();
        m_thread.wait();
    }
    Q_DISABLE_COPY_MOVE(FakeNetworkManager)

    void setState(State state)
    {
        m_bus.send(QDBusMessage::createSignal("/org/freedesktop/NetworkManager",
                                              "org.freedesktop.DBus.Properties",
                                              "PropertiesChanged")
                   << "org.freedesktop.NetworkManager" << QVariantMap{{"State", uint(state)}}
                   << QStringList());
    }

private:
    QString introspect(const QString & /*path*/) const override { return {}; }

    bool handleMessage(const QDBusMessage &message, const QDBusConnection &bus) override
    {
        return message.member() == u"GetAll"
               && bus.send(message.createReply(QVariantMap{{"State", uint(Connected)}}));
    }

    QThread m_thread;
    QDBusConnection m_bus = QDBusConnection::connectToBus(QDBusConnection::SystemBus, "network");
};

} // namespace

class DesktopTest final : public QObject
{
    Q_OBJECT

public:
    static void initMain() { isolate(); }

private slots:
    // Left to choose, Qt might take the back end that watches this machine's real network.
    void initTestCase() { QVERIFY(QNetworkInformation::loadBackendByName(u"networkmanager")); }

    void refreshesWhenTheNetworkReturns()
    {
        Stage stage;
        stage.api.signadot = {demo::SignadotPayload("old", Stage::ago(1h)).json()};
        WindowDriver &ui = stage.open({.interval = 1h});
        stage.clock.advance(5s);
        stage.api.signadot = {demo::SignadotPayload("new", Stage::ago(1h)).json()};
        m_network.setState(FakeNetworkManager::Disconnected);
        QTRY_COMPARE(QNetworkInformation::instance()->reachability(),
                     QNetworkInformation::Reachability::Disconnected);
        m_network.setState(FakeNetworkManager::Connected);
        QTRY_VERIFY(ui.names().contains("new"));
        QCOMPARE(stage.api.count(FakeApi::orgPath("/sandboxes")), 2);
    }

    void followsTheColourSchemeUntilOneIsChosen()
    {
        m_desktop.setColourScheme(FakeDesktop::Dark);
        Stage stage;
        WindowDriver &ui = stage.open();
        QTRY_VERIFY(isDark(ui.tree().palette()));
        m_desktop.setColourScheme(FakeDesktop::Light);
        QTRY_VERIFY(!isDark(ui.tree().palette()));
        m_desktop.setColourScheme(FakeDesktop::Dark);
        QTRY_VERIFY(isDark(ui.tree().palette()));
        ui.choose("View>Theme>Light");
        QTRY_VERIFY(!isDark(ui.tree().palette()));
    }

    void notifiesOnceForEachChange()
    {
        const demo::SignadotPayload ready("cart", Stage::ago(1h));
        Stage stage;
        stage.api.signadot = {ready.json()};
        WindowDriver &ui = stage.open({.interval = 1h});
        ui.clickRow("cart");
        ui.press("Ctrl+B");
        QCOMPARE(ui.row("cart").data(Qt::AccessibleTextRole), "cart, watched");

        stage.api.signadot = {demo::SignadotPayload(ready).notReady("Odd", "<b>Why</b>").json()};
        stage.refresh();
        stage.refresh();
        stage.api.signadot = {ready.json()};
        stage.refresh();
        QTRY_COMPARE(m_desktop.notifications().size(), 2);
        TRY_CONTAINS(m_desktop.notifications().first(), "cart is failing: ");
        TRY_CONTAINS(m_desktop.notifications().first(), "&lt;b&gt;Why");
        QCOMPARE(m_desktop.notifications().last(), "cart is ready: ");
        QVERIFY(!ui.window().notices().isVisible());

        ui.press("Ctrl+B");
        QCOMPARE(ui.row("cart").data(Qt::AccessibleTextRole), "cart");
    }

private:
    SessionBus m_bus;
    FakeDesktop m_desktop;
    FakeNetworkManager m_network;
};

QTEST_MAIN(DesktopTest)
#include "tst_desktop.moc"
