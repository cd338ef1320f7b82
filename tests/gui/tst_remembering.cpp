#include "app/desktop/autostart.h"
#include "tests/gui/windowdriver.h"
#include "tests/support/historyrig.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QFileDialog>

using namespace sandscope;
using namespace sandscope::test;
using namespace std::chrono_literals;

namespace {

demo::SignadotPayload broken(demo::SignadotPayload sandbox)
{
    return sandbox.notReady("NotAllDesiredForksReady", "Not all desired workloads are available.");
}

/// "web: Ready → Not ready" for each row of the fleet's list.
QStringList listedChanges()
{
    const QAbstractItemModel &model =
        *WindowDriver::find<QTreeView>("Changes across the fleet").model();
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row)
        rows << model.index(row, 1).data().toString() + ": "
                    + model.index(row, 2).data().toString().section(". ", 0, 0);
    return rows;
}

void serveCrash(Stage &stage, const QString &name)
{
    stage.api.on(
        FakeApi::orgPath("/sandboxes/" + name + "/logs"),
        replying(
            200,
            jsonBytes("[{'container':'api','logs':[{'message':'panic: missing MERCHANT_ID'}]}]")));
}

QString notices(WindowDriver &ui)
{
    return WindowDriver::textsIn(ui.window().notices());
}

} // namespace

class RememberingTest final : public QObject
{
    Q_OBJECT

public:
    static void initMain() { isolate(); }

private slots:
    void anImageThatChangedWhileClosedStandsBesideTheCause()
    {
        Stage stage;
        stage.api.signadot = {forkOf("web", "shop/api:1").json(), forkOf("old", "api:1").json()};
        stage.open();
        stage.close();
        stage.clock.advance(20h);
        stage.api.signadot = {broken(forkOf("web", "shop/api:2")).json()};
        serveCrash(stage, "web");

        WindowDriver &ui = stage.open();
        TRY_CONTAINS(ui.allText(), "Since you last looked (yesterday 12:00): 1 broke, 1 went.");
        ui.clickRow("web");
        stage.runUntil([&] { return ui.text("Findings").contains("missing MERCHANT_ID"); });
        TRY_CONTAINS(ui.text("Findings"), "Image of api changed from shop/api:1 to shop/api:2");
        ui.openTab("Changes");
        TRY_CONTAINS(ui.text("Changes of the sandbox"), "Not recorded for 20 h");
        TRY_CONTAINS(ui.text("Changes of the sandbox"), "Ready → Not ready");
    }

    void aChangeIsEvidenceBeforeAnythingIsRead()
    {
        Stage stage;
        stage.api.signadot = {forkOf("web", "api:1").json()};
        WindowDriver &ui = stage.open();
        for (const QString &message : QStringList{"One", "Another"}) {
            stage.api.signadot = {forkOf("web", "api:2").notReady("Crash", message).json()};
            stage.refresh();
            QTRY_COMPARE(lookUp(ui.fleet(), "web").first().entry->diagnosis->evidence.last().source,
                         Evidence::Source::History);
        }
    }

    void theFleetsChangesTakeTheFilterAndARangeAndExport()
    {
        Stage stage;
        stage.api.signadot = {forkOf("cart", "api:1").json(), forkOf("web", "api:1").json(),
                              forkOf("old", "api:1").json()};
        WindowDriver &ui = stage.open({.interval = 24h});
        ui.press("Ctrl+H");
        const QAbstractItemModelTester tester(
            ui.find<QTreeView>("Changes across the fleet").model());
        stage.api.signadot = {forkOf("cart", "api:2").json(), forkOf("web", "api:1").json()};
        stage.refresh();
        stage.clock.advance(2h);
        stage.api.signadot = {forkOf("cart", "api:2").json(),
                              broken(forkOf("web", "api:1")).json()};
        stage.refresh();
        const QStringList all{"web: Ready → Not ready", "old: No longer listed",
                              "cart: Image of api: 1 → 2"};
        QTRY_COMPARE(listedChanges(), all);

        auto &since = ui.find<QComboBox>("Changes since");
        since.setCurrentText("1h");
        QTRY_COMPARE(listedChanges(), all.first(1));
        since.setCurrentText("soon");
        TRY_CONTAINS(ui.allText(), "\"soon\" is not a time");
        since.setCurrentText("7d");
        ui.filterBy("old");
        QTRY_COMPARE(listedChanges(), all.mid(1, 1));
        TRY_CONTAINS(ui.allText(), "The filter hides 2");

        QTest::mouseClick(&ui.find<QPushButton>("Export the changes"), Qt::LeftButton);
        QTRY_VERIFY(ui.window().findChild<QFileDialog *>());
        ui.window().findChild<QFileDialog *>()->selectFile(inHome("changes.csv"));
        ui.press("Return");
        TRY_CONTAINS(QString::fromUtf8(readFile(inHome("changes.csv"))),
                     ",acme,old,gone,,No longer listed\r\n");
        QCOMPARE(readFile(inHome("changes.csv")).count('\n'), 2);

        ui.filterBy("");
        ui.choose("File>Clear History…");
        ui.click("Clear History");
        QTRY_COMPARE(listedChanges(), QStringList());
    }

    void changesGoWithTheirSource()
    {
        Stage stage;
        qunsetenv("KLAVIS_API_KEY");
        stage.api.signadot = {forkOf("web", "api:1").json()};
        WindowDriver &ui = stage.open({.demo = true, .interval = 24h});
        ui.press("Ctrl+H");
        QTRY_VERIFY(!listedChanges().isEmpty());
        QVERIFY(!QFile::exists(History::defaultPath()));
        ui.click("Leave the demo");
        QTRY_COMPARE(listedChanges(), QStringList());
        stage.runUntil([&] { return ui.names().contains("web"); });
        stage.api.signadot = {forkOf("web", "api:2").json()};
        stage.refresh();
        QTRY_COMPARE(listedChanges().size(), 1);
        stage.close();

        qputenv("SIGNADOT_ORG", "other");
        stage.api.on(
            "/api/v2/orgs/other/sandboxes",
            replying(200, demo::compactJson(QJsonArray{broken(forkOf("web", "api:3")).json()})));
        stage.open().press("Ctrl+H");
        QTRY_COMPARE(listedChanges(), QStringList{"web: Already had a problem: Not ready"});
    }

    void removingAConnectionOffersToRemoveItsHistory()
    {
        Stage stage;
        Stage::forgetKeys();
        writeFile(inHome(".config/sandscope/connections.json"),
                  jsonBytes("{'version':1,'connections':[{'id':'signadot','name':'acme','provider':"
                            "'signadot','url':'http://127.0.0.1:1'}]}"));
        HistoryCopy(stage.clock).poll({forkOf("forgettable", "api:1").json()});
        QVERIFY(readFile(History::defaultPath()).contains("forgettable"));
        WindowDriver &ui = stage.open();
        ui.choose("File>Connections…");
        ui.click("Remove");
        ui.click("Delete its recorded history too");
        ui.click("Remove");
        QTRY_VERIFY(!readFile(History::defaultPath()).contains("forgettable"));
    }

    void watchesSurviveARestart()
    {
        Stage stage;
        stage.api.signadot = {forkOf("cart", "api:1").json(), forkOf("web", "api:1").json()};
        WindowDriver *ui = &stage.open({.interval = 24h});
        ui->clickRow("cart");
        ui->press("Ctrl+B");
        ui->filterBy("label:run=7");
        ui->press("Ctrl+Shift+B");
        stage.close();

        ui = &stage.open({.interval = 24h});
        QCOMPARE(ui->row("cart").data(Qt::AccessibleTextRole), "cart, watched");
        stage.api.signadot = {forkOf("cart", "api:1").json(), broken(forkOf("web", "api:1")).json(),
                              broken(forkOf("job", "api:1")).label("run", "7").json()};
        serveCrash(stage, "job");
        stage.refresh();
        TRY_CONTAINS(notices(*ui), "job is failing");
        TRY_CONTAINS(notices(*ui), "missing MERCHANT_ID");
        ui->click("Show");
        QTRY_COMPARE(ui->selectedNames(), QStringList{"job"});

        ui->choose("Sandbox>Stop Watching>Everything");
        stage.close();
        QCOMPARE(stage.open().row("cart").data(Qt::AccessibleTextRole), "cart");
    }

    void aWatchOfMineKnowsWhoIAmAfterARestart()
    {
        Stage stage;
        stage.api.serveDemoFleet();
        const auto watched = [](WindowDriver &ui) {
            return ui.window().fleetPage().context().watched;
        };
        WindowDriver *ui = &stage.open({.filter = "is:mine"});
        ui->press("Ctrl+Shift+B");
        stage.runUntil([&] { return !watched(*ui).isEmpty(); });
        const QString mine = *watched(*ui).cbegin();
        stage.close();
        ui = &stage.open();
        stage.runUntil([&] { return watched(*ui).contains(mine); });
        QVERIFY(watched(*ui).size() < 100);
    }

    void aFilterWithAnIdIsNotStored()
    {
        Stage stage;
        stage.api.klavisLocal = {klavisSandbox().server("git").json()};
        WindowDriver &ui = stage.open({.filter = LocalId.toString()});
        ui.press("Ctrl+Shift+B");
        QVERIFY(!ui.window().commands().watchFilter->isChecked());
        ui.press("Ctrl+B");
        const QString stored =
            QString::fromUtf8(readFile(inHome(".config/sandscope/watches.conf")));
        VERIFY_HAS(stored, "[sandboxes]");
        VERIFY_LACKS(stored, "7c1f09ab");
    }

    void aNewerFileOfWatchesIsLeftAlone()
    {
        Stage stage;
        const QByteArray newer = "[General]\nversion=2\n";
        writeFile(inHome(".config/sandscope/watches.conf"), newer);
        stage.api.signadot = {forkOf("web", "api:1").json()};
        WindowDriver &ui = stage.open();
        ui.clickRow("web");
        ui.press("Ctrl+B");
        QCOMPARE(ui.row("web").data(Qt::AccessibleTextRole), "web, watched");
        TRY_CONTAINS(notices(ui), "is from a newer Sandscope");
        QCOMPARE(readFile(inHome(".config/sandscope/watches.conf")), newer);
    }

    void aHealthySandboxThatGoesGetsNoTick()
    {
        Stage stage;
        stage.api.signadot = {forkOf("web", "api:1").json()};
        WindowDriver &ui = stage.open({.interval = 24h});
        ui.clickRow("web");
        ui.press("Ctrl+B");
        stage.api.signadot = {};
        stage.refresh();
        TRY_CONTAINS(notices(ui), "web is no longer listed");
        auto *label = ui.window().notices().findChild<MarkLabel *>();
        MarkLabel neutral;
        neutral.setMark(Mark::Info);
        neutral.resize(label->size());
        const auto drawn = [](QWidget &widget) {
            QImage image(widget.size(), QImage::Format_ARGB32);
            image.fill(Qt::white);
            widget.render(&image, {}, {}, {});
            return image;
        };
        QCOMPARE(drawn(*label), drawn(neutral));
    }

    void fourHundredChangesAreOneNotice()
    {
        Stage stage;
        QJsonArray after;
        for (int i = 0; i < 400; ++i) {
            const demo::SignadotPayload sandbox = signadotSandbox("pr-" + QString::number(i));
            stage.api.signadot << sandbox.json();
            after << broken(sandbox).json();
        }
        WindowDriver &ui = stage.open({.interval = 24h, .filter = "pr-"});
        ui.press("Ctrl+Shift+B");
        stage.api.signadot = after;
        stage.refresh();
        TRY_CONTAINS(notices(ui), "400 watched sandboxes changed. 400 failing.");
        QCOMPARE(ui.window().notices().ids().size(), 1);
    }

    void startsAtLoginOnlyOnRequest()
    {
        if (!gui::canStartAtLogin())
            QSKIP("This platform has no autostart folder.");
        const QString entry = inHome(".config/autostart/org.sandscope.Sandscope.desktop");
        Stage stage;
        WindowDriver &ui = stage.open();
        QVERIFY(!QFile::exists(entry));
        ui.choose("File>Start at Login");
        VERIFY_HAS(QString::fromUtf8(readFile(entry)),
                   "Exec=\"" + QCoreApplication::applicationFilePath() + "\" --tray\n");
        ui.choose("File>Start at Login");
        QVERIFY(!QFile::exists(entry));
    }
};

QTEST_MAIN(RememberingTest)
#include "tst_remembering.moc"
