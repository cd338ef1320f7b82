#include "models/core/times.h"
#include "tests/support/historyrig.h"
#include "tests/support/isolation.h"
#include "tests/support/waiting.h"

#include <QDir>
#include <QRandomGenerator>
#include <QSqlQuery>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

using namespace sandscope;
using namespace sandscope::test;
using namespace std::chrono_literals;

namespace {

QJsonObject ready(const QString &name = QStringLiteral("web"),
                  const QString &image = QStringLiteral("api:1"))
{
    return forkOf(name, image).json();
}

QJsonObject broken(const QString &name = QStringLiteral("web"),
                   const QString &image = QStringLiteral("api:1"))
{
    return forkOf(name, image).notReady("Crash", "It fell over").json();
}

QJsonObject tunnels(bool first, bool second)
{
    return signadotSandbox()
        .local("api", 1)
        .tunnel(first, at(0s))
        .local("cart", 2)
        .tunnel(second, at(0s))
        .json();
}

QJsonObject machine(const QString &git, const QString &terminal)
{
    return klavisSandbox().server("git", git).server("terminal", terminal).json();
}

QFileInfoList dataFiles()
{
    return QFileInfo(History::defaultPath()).dir().entryInfoList(QDir::Files);
}

QByteArray allBytes()
{
    QByteArray bytes;
    for (const QFileInfo &file : dataFiles())
        bytes += readFile(file.filePath());
    return bytes;
}

void runSql(const QString &statement)
{
    {
        QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", "test");
        database.setDatabaseName(History::defaultPath());
        QVERIFY(database.open() && QSqlQuery(database).exec(statement));
    }
    QSqlDatabase::removeDatabase("test");
}

} // namespace

class HistoryTest final : public QObject
{
    Q_OBJECT

public:
    static void initMain() { isolate(); }

private slots:
    void init() { resetHome(); }

    void eachDifferenceIsOneLine_data()
    {
        QTest::addColumn<QJsonObject>("before");
        QTest::addColumn<QJsonObject>("after");
        QTest::addColumn<QStringList>("expected");
        const auto row = [](const char *name, const QJsonObject &before, const QJsonObject &after,
                            const QStringList &lines) {
            QTest::newRow(name) << before << after << lines;
        };
        row("image and break", ready(), broken("web", "api:2"),
            {"web: Image of api changed from api:1 to api:2", "web: Ready → Not ready"});
        row("secret", ready(), forkOf("web", "api:1", "other").json(),
            {"web: Variable TOKEN of api changed"});
        row("fork", signadotSandbox().json(), ready(), {"web: Fork api was added"});
        row("label", ready(), forkOf("web", "api:1").label("team", "a").json(),
            {"web: Label team was set to a"});
        row("reason", broken(), forkOf("web", "api:1").notReady("Other", {}).json(),
            {"web: Not ready, for another reason"});
        row("replaced", ready("old"), ready("new"),
            {"new: Appeared: Ready", "old: No longer listed"});
        row("tunnel down", tunnels(true, true), tunnels(false, true), {"web: Ready → Degraded"});
        row("tunnel up", tunnels(false, true), tunnels(true, true),
            {"web: Degraded → Ready (api)"});
        row("second server", machine("error", "occupied"), machine("error", "error"),
            {"7c1f09ab: terminal: Occupied → Error"});
        row("heartbeat",
            signadotSandbox().local("a", 1).tunnel(true, at(-9s)).devbox("box", at(10s)).json(),
            signadotSandbox().local("a", 1).tunnel(true, at(0s)).devbox("box", at(50s)).json(), {});
    }

    void eachDifferenceIsOneLine()
    {
        QFETCH(QJsonObject, before);
        QFETCH(QJsonObject, after);
        ManualClock clock;
        HistoryCopy copy(clock);
        copy.poll({before});
        QTEST(headlines(copy.poll({after})), "expected");
        QCOMPARE(copy.poll({after}).size(), 0);
    }

    void aBreakNamesItsPartAndCause()
    {
        ManualClock clock;
        HistoryCopy copy(clock);
        copy.poll({machine("occupied", "occupied")});
        const QList<Change> changes = copy.poll({machine("occupied", "error")});
        QCOMPARE(changes.size(), 1);
        QCOMPARE(changes.first().part, "terminal");
        QCOMPARE(changes.first().topic, "server-error");
    }

    void aProbeIsRecordedOnceAndIsNoChangeOfHealth()
    {
        ManualClock clock;
        HistoryCopy copy(clock);
        const QJsonArray list{machine("occupied", "occupied")};
        copy.poll(list);
        Snapshot probed = *copy.snapshot(list);
        Entry entry = *probed.entries.first();
        entry.probes.insert("server/git", std::make_shared<const Probe>(
                                              Probe{.detail = "canary", .time = clock.now()}));
        entry.health = Health::Degraded;
        probed.entries = {std::make_shared<const Entry>(entry)};
        const Poll poll{std::make_shared<const Snapshot>(probed), clock.now(), at(1h), true};
        QCOMPARE(
            headlines(copy.record(poll)),
            QStringList{"7c1f09ab: Probe of git: " + entry.probes.value("server/git")->summary()});
        QCOMPARE(copy.poll(list).size(), 0);
        QVERIFY(!allBytes().contains("canary"));
    }

    void toolsFoundMissingAfterTheProbeAreRecorded()
    {
        ManualClock clock;
        HistoryCopy copy(clock);
        const QJsonArray list{machine("occupied", "occupied")};
        copy.poll(list);
        Probe probe{.outcome = Probe::Outcome::Answered, .time = clock.now()};
        const auto healthRecorded = [&] {
            Snapshot probed = *copy.snapshot(list);
            Entry entry = *probed.entries.first();
            entry.probes.insert("server/git", std::make_shared<const Probe>(probe));
            probed.entries = {std::make_shared<const Entry>(entry)};
            const Poll poll{std::make_shared<const Snapshot>(probed), clock.now(), at(1h), true};
            return copy.record(poll).value(0).after;
        };
        QCOMPARE(healthRecorded(), Health::Ok);
        probe.missingTools = {"git_log"};
        QCOMPARE(healthRecorded(), Health::Degraded);
    }

    void aStartIsComparedWithTheLastPollAcrossAGap()
    {
        ManualClock clock;
        HistoryCopy(clock).poll({ready(), ready("old")});
        clock.advance(8h);
        HistoryCopy copy(clock);
        const QList<Change> changes = copy.poll({broken("web", "api:2")});
        QCOMPARE(changes.size(), 4);
        QCOMPARE(changes.first().kind, Change::Kind::Gap);
        QCOMPARE(changes.first().time, at(15s));
        QCOMPARE(changes.first().end, clock.now());
        QCOMPARE(copy.lines({.name = "old"}),
                 (QStringList{"gap", "old: No longer listed, while nothing was recording"}));

        copy.poll({broken("web", "api:2")});
        QStringList stretches;
        for (const Stretch &stretch : timelineOf(*copy.read({.name = "web"}), Health::Failed, false,
                                                 clock.now().addSecs(60)))
            stretches << (stretch.health ? healthId(*stretch.health) : "unseen") + u' '
                             + spanText(elapsed(stretch.from, stretch.to));
        QCOMPARE(stretches, (QStringList{"unseen 8 h", "failed 15 s", "unseen 1 min"}));
    }

    void aRangeBeginsWithTheProblemsThatWereOpen()
    {
        ManualClock clock;
        HistoryCopy copy(clock);
        copy.poll({broken("always"), ready("early"), ready("late"), ready("over")});
        copy.poll({broken("always"), broken("early"), ready("late"), broken("over")});
        copy.poll({broken("always"), broken("early"), ready("late"), ready("over")});
        copy.poll({broken("always"), ready("early"), broken("late"), ready("over")});
        copy.poll({ready("always"), ready("early"), ready("late"), ready("over")});
        QCOMPARE(copy.lines({.range = {at(50s), at(70s)}}),
                 (QStringList{"always: Already had a problem: Not ready",
                              "early: Already had a problem: Not ready", "early: Not ready → Ready",
                              "late: Ready → Not ready"}));
        QCOMPARE(copy.lines({.range = {at(2h), at(3h)}}), QStringList{"gap"});
        ChangeSummary summary;
        summary.add(copy.read({.range = {at(20s), at(50s)}})->changes);
        QCOMPARE(summary.text(), "1 broke, 1 recovered");
        QCOMPARE(copy.read({.most = 2})->omitted, 6);
    }

    void aChangeShortlyBeforeABreakIsALead()
    {
        ManualClock clock;
        HistoryCopy copy(clock);
        const auto leads = [&copy](const QJsonObject &now) {
            const QList<Subject> subjects = allSubjects({copy.snapshot({now})});
            const auto found =
                await<History::Leads>(std::bind_front(&History::leads, &copy.history, subjects));
            return found->value(subjects.first().key()).value(0).to;
        };
        copy.poll({ready()});
        QCOMPARE(leads(broken("web", "unrecorded")), "unrecorded");
        copy.poll({ready("web", "api:2")});
        QCOMPARE(leads(ready("web", "api:2")), "");
        copy.poll({broken("web", "api:2")});
        copy.poll({broken("web", "api:3")});
        QCOMPARE(leads(broken("web", "api:3")), "api:2");
        copy.poll({ready("web", "api:3")});
        clock.advance(ShortlyBefore);
        copy.poll({broken("web", "api:3")});
        QCOMPARE(leads(broken("web", "api:3")), "");
    }

    void twoCopiesNeitherLoseNorDoubleAChange()
    {
        ManualClock clock;
        std::array<HistoryCopy, 2> copies{HistoryCopy(clock), HistoryCopy(clock)};
        std::array<QStringList, 2> told;
        QStringList expected;
        QRandomGenerator random(17);
        copies[0].poll({ready("web", "api:0")});
        copies[1].poll({ready("web", "api:0")});
        for (int version = 1; version <= 20; ++version) {
            const QString old = "api:" + QString::number(version - 1);
            const QString image = "api:" + QString::number(version);
            const size_t first = random.bounded(2U);
            expected << "web: Image of api changed from " + old + " to " + image;
            told.at(first) += headlines(copies.at(first).poll({ready("web", image)}));
            // The other asked before the change, and has its answer only now.
            if (random.bounded(2) == 0)
                told.at(1 - first) +=
                    headlines(copies.at(1 - first).poll({ready("web", old)}, 20s));
            told.at(1 - first) += headlines(copies.at(1 - first).poll({ready("web", image)}));
        }
        QCOMPARE(copies[0].lines(), expected);
        QCOMPARE(told[0], expected);
        QCOMPARE(told[1], expected);
    }

    void storesNoSecretAndOnlyForItsOwner()
    {
        ManualClock clock;
        HistoryCopy copy(clock);
        copy.poll({ready()});
        copy.poll({signadotWithCanaries()});
        copy.poll({ready("other")});
        copy.poll({machine("occupied", "occupied")});
        copy.poll({klavisWithCanaries()});
        const QString bytes = QString::fromLatin1(allBytes());
        VERIFY_HAS(bytes, "FORK_TOKEN");
        VERIFY_HAS(bytes, "7c1f09ab");
        for (const QString &secret :
             {QString("canary"), QString("first-token"), LocalId.sliced(9).toString()})
            VERIFY_LACKS(bytes, secret);
        SKIP_ON_WINDOWS("The user's profile, and not the file, keeps others out.");
        const QFileInfo file(History::defaultPath());
        constexpr QFile::Permissions Others = QFile::ReadGroup | QFile::ReadOther;
        QVERIFY(!((file.permissions() | QFileInfo(file.path()).permissions()) & Others));
    }

    void theOldestGoFirst()
    {
        constexpr qint64 Room = 200 << 10;
        ManualClock clock;
        HistoryCopy copy(clock, {.records = true, .mostBytes = Room});
        const auto pollVersion = [&copy](int version) {
            QJsonArray list{broken("always")};
            for (int i = 0; i < 50; ++i)
                list << ready("web-" + QString::number(i), "api:" + QString::number(version));
            copy.poll(list);
        };
        for (int version = 0; version < 40; ++version)
            pollVersion(version);
        QVERIFY(QFileInfo(History::defaultPath()).size() <= Room);
        const ChangeList kept = *copy.read();
        QCOMPARE(kept.changes.first().name, "always");
        QVERIFY(kept.changes.at(1).time > at(1min) && kept.recordedFrom > at(1min));
        QCOMPARE(kept.changes.last().to, "api:39");

        for (int day = 0; day <= History::MostDays; ++day) {
            clock.advance(24h);
            pollVersion(39);
        }
        QCOMPARE(copy.lines(), QStringList{"always: Already had a problem: Not ready"});
        QVERIFY(!allBytes().contains("api:38"));
        QCOMPARE(copy.problems, QStringList());
    }

    void aBadFileIsKeptAside_data()
    {
        addTextColumns();
        textRow("", "it is damaged");
        textRow("PRAGMA user_version = 2", "a newer Sandscope wrote it, in format 2");
        textRow("DROP TABLE sandboxes", "it is damaged");
    }

    void aBadFileIsKeptAside()
    {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        ManualClock clock;
        HistoryCopy(clock).poll({ready()});
        if (text.isEmpty())
            writeFile(
                History::defaultPath(),
                readFile(History::defaultPath()).replace(4096, 20000, QByteArray(20000, 'x')));
        else
            runSql(text);
        const QByteArray bad = readFile(History::defaultPath());
        VERIFY_HAS(messageOf(HistoryCopy(clock, {}).read({.name = "web"})), expected);
        QCOMPARE(dataFiles().size(), 1);

        HistoryCopy copy(clock);
        copy.poll({ready()});
        copy.poll({broken()});
        QCOMPARE(HistoryCopy(clock, {}).lines(), QStringList{"web: Ready → Not ready"});
        QCOMPARE(copy.problems.size(), 1);
        VERIFY_HAS(copy.problems.first(), expected);
        const QFileInfoList aside =
            QFileInfo(History::defaultPath()).dir().entryInfoList({"*.aside-*"});
        QCOMPARE(aside.size(), 1);
        QCOMPARE(readFile(aside.first().filePath()), bad);
    }

#ifdef Q_OS_UNIX
    void aFullDiskLosesNothing()
    {
        ManualClock clock;
        HistoryCopy copy(clock);
        copy.poll({ready()});
        copy.poll({broken()});
        (void)std::signal(SIGXFSZ, SIG_IGN);
        rlimit usual{};
        QCOMPARE(getrlimit(RLIMIT_FSIZE, &usual), 0);
        const rlimit full{1024, usual.rlim_max};
        QCOMPARE(setrlimit(RLIMIT_FSIZE, &full), 0);
        const QStringList meanwhile = headlines(copy.poll({ready()}));
        const QStringList onDisk = HistoryCopy(clock, {}).lines();
        const QStringList shown = copy.lines();
        QCOMPARE(setrlimit(RLIMIT_FSIZE, &usual), 0);

        QCOMPARE(meanwhile, QStringList{"web: Not ready → Ready"});
        QCOMPARE(onDisk, QStringList{"web: Ready → Not ready"});
        QCOMPARE(shown, onDisk + meanwhile);
        VERIFY_HAS(copy.problems.value(0), "new changes are not being stored");
        copy.poll({ready()});
        QCOMPARE(
            copy.lines(),
            (onDisk + QStringList{"gap", "web: Not ready → Ready, while nothing was recording"}));
        QCOMPARE(copy.problems.mid(1), QStringList{""});
    }
#endif

    void canBeTurnedOffAndCleared()
    {
        ManualClock clock;
        HistoryCopy copy(clock);
        History::setStoring(false);
        copy.poll({ready()});
        QCOMPARE(copy.poll({broken()}).size(), 1);
        QCOMPARE(dataFiles().size(), 0);

        History::setStoring(true);
        copy.poll({broken("forgettable")});
        copy.poll({machine("error", "idle")});
        QVERIFY(await<void>(std::bind_front(&History::erase, &copy.history, QString("signadot"))));
        QVERIFY(!allBytes().contains("forgettable") && allBytes().contains("7c1f09ab"));
        QVERIFY(await<void>(std::bind_front(&History::erase, &copy.history, QString())));
        QVERIFY(!allBytes().contains("7c1f09ab"));
        QCOMPARE(copy.lines(), QStringList());
    }

    void readsAndContinuesAFileOfFormat1()
    {
        writeFile(History::defaultPath(), readFile(SANDSCOPE_TEST_DATA "/history1.sqlite"));
        ManualClock clock;
        clock.advance(1h);
        HistoryCopy copy(clock);
        copy.poll({ready("web", "api:2")});
        QCOMPARE(copy.lines(),
                 (QStringList{"web: Image of api changed from api:1 to api:2",
                              "web: Ready → Not ready", "old: No longer listed", "gap",
                              "web: Not ready → Ready, while nothing was recording"}));
    }

    void readsTimesAsPeopleWriteThem_data()
    {
        addTextColumns();
        textRow("2h|", "2026-10-14T10:00:00Z|");
        textRow("02:00|3:00", "2026-10-14T02:00:00Z|2026-10-14T03:00:00Z");
        textRow("23:00|01:00", "2026-10-13T23:00:00Z|2026-10-14T01:00:00Z");
        textRow("11:30|12:30", "2026-10-14T11:30:00Z|2026-10-14T12:30:00Z");
        textRow("2026-10-12|2026-10-12", "2026-10-12T00:00:00Z|2026-10-12T23:59:59Z");
        textRow("2026-10-12 08:15:00|2026-10-13T02:00:00+02:00",
                "2026-10-12T08:15:00Z|2026-10-13T00:00:00Z");
        textRow("999999999w|", "1970-01-01T00:00:00Z|");
        textRow("25:00|", "\"25:00\" is not a time.");
        textRow("|2026-02-30", "\"2026-02-30\" is not a time.");
        textRow("1h|2h", "The range ends before it begins.");
    }

    void readsTimesAsPeopleWriteThem()
    {
        QFETCH(QString, text);
        const Result<TimeRange> range =
            parseTimeRange(text.section(u'|', 0, 0), text.section(u'|', 1), at(0s));
        QTEST(range ? QString(isoTime(range->since) + u'|' + isoTime(range->until))
                    : range.error().cause,
              "expected");
    }
};

QTEST_GUILESS_MAIN(HistoryTest)
#include "tst_history.moc"
