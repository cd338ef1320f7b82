#include "app/providers/listreader.h"
#include "app/providers/provider.h"
#include "app/providers/signadot/decoder.h"
#include "tests/support/fakeapi.h"
#include "tests/support/fixtures.h"
#include "tests/support/isolation.h"
#include "tests/support/manualclock.h"
#include "tests/support/waiting.h"

#include <QRandomGenerator>
#include <QThreadPool>

using namespace sandscope;
using namespace sandscope::test;

namespace {

Result<Sandbox> decodeOne(json::Value item)
{
    return signadot::decodeSandbox(item, {});
}

Result<Listing> readInPieces(const QByteArray &text, const std::function<qsizetype()> &nextSize,
                             const QList<SandboxPtr> &known = {})
{
    return await<Listing>([&](QObject *context, Callback<Listing> done) {
        auto *reader = new ListReader(known, context);
        for (qsizetype at = 0, size = 0; at < text.size(); at += size)
            reader->add(text.mid(at, size = nextSize()), decodeOne);
        reader->finish(decodeOne, std::move(done));
    });
}

/// All that came of a reading: each sandbox's bytes and each warning, or the error.
QStringList outcomeOf(const Result<Listing> &listing)
{
    if (!listing)
        return {listing.error().message()};
    QStringList lines;
    for (const SandboxPtr &sandbox : listing->sandboxes)
        lines << QString::fromUtf8(sandbox->raw);
    return lines + listing->warnings;
}

QByteArray awkwardList()
{
    const QByteArray item = demo::compactJson(QJsonObject{{"name", "a,]\"}" + QString(u'\\')}});
    return " [ " + item + jsonBytes(" ,12345,{'name':'é','n':[[1,2],{'x':null}]},\n'text',") + item
           + jsonBytes(",{'name':'z'}\t] ");
}

/// Several pieces' worth.
QByteArray longList()
{
    QJsonArray items;
    for (int i = 0; i < 2500; ++i)
        items << signadotSandbox("s" + QString::number(i)).fork("web").json();
    return demo::compactJson(items);
}

Result<Listing> fetchedFrom(const FakeApi::Handler &handler)
{
    ManualClock clock;
    FakeApi api(clock);
    api.on(FakeApi::orgPath("/sandboxes"), handler);
    const auto service =
        providerById("signadot")->connect(api.signadotConnection().account(), clock);
    return await<Listing>([&](QObject *context, Callback<Listing> done) {
        service->list(Snapshot::Section::Main, {}, Request::Lane::Poll, context, std::move(done));
    });
}

} // namespace

class ListReaderTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { isolate(); }

private slots:
    void piecesOfAnySizeReadAsTheWhole_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        QTest::newRow("awkward") << awkwardList() << "Item 5 of 6 was skipped. It repeats a,]";
        QTest::newRow("marked") << "\xef\xbb\xbf" + awkwardList() << "Item 2 of 6";
        QTest::newRow("nothing") << QByteArray() << "The reply is empty.";
        QTest::newRow("page") << QByteArray("<html>[1,2]") << "a web page";
        QTest::newRow("two lists") << jsonBytes("[{'name':'a'},{}],[{},{}]") << "separator";
        QTest::newRow("two commas") << jsonBytes("[{'name':'a'},,{}]") << "separator";
        QTest::newRow("cut after a comma") << jsonBytes("[{'name':'a'},") << "cut off";
        QTest::newRow("deep") << "[1," + QByteArray(256, '[') + QByteArray(256, ']') + ",1]"
                              << "nested deeper";
    }

    void piecesOfAnySizeReadAsTheWhole()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        const QStringList whole = outcomeOf(decodeSignadot(text));
        VERIFY_HAS(whole.join(u'\n'), expected);
        for (qsizetype size = 1; size <= 40; ++size)
            QCOMPARE(outcomeOf(readInPieces(text, [size] { return size; })), whole);
    }

    void damageReadsTheSameInPieces()
    {
        const QByteArray marks = jsonBytes("[]{}',:\\ 1");
        for (quint32 seed = 0; seed < 1000; ++seed) {
            QRandomGenerator random(seed);
            QByteArray text = awkwardList();
            for (int edits = random.bounded(1, 4); edits > 0; --edits) {
                text.replace(random.bounded(text.size()), random.bounded(3),
                             marks.mid(random.bounded(marks.size()), random.bounded(2)));
            }
            QCOMPARE(outcomeOf(readInPieces(text, [&] { return random.bounded(1, 30); })),
                     outcomeOf(decodeSignadot(text)));
        }
    }

    void theSplitterHandsItemsOutAsTheyEnd()
    {
        json::ArraySplitter splitter;
        QCOMPARE(splitter.add("[{}, [1,2], 3"), (QByteArrayList{"{}", "[1,2]"}));
        QCOMPARE(splitter.add("45678, 9]"), QByteArrayList{"345678"});
        QCOMPARE(splitter.finish().value(), QByteArrayList{"9"});
    }

    void anUnchangedItemIsNotDecodedAgain()
    {
        const QByteArray text = longList();
        const QList<SandboxPtr> known = decodeSignadot(text).value().sandboxes;
        QVERIFY(readInPieces(
                    text, [] { return 10000; }, known)
                    .value()
                    .sandboxes
                == known);
    }

    void aLongReplyArrivesWholeAndInOrder()
    {
        const QByteArray text = longList();
        QVERIFY(text.size() > MiB);
        const QStringList whole = outcomeOf(decodeSignadot(text));
        QCOMPARE(outcomeOf(fetchedFrom(replying(200, text))), whole);
        const Headers deflated{{"Content-Encoding", "deflate"}};
        QCOMPARE(outcomeOf(fetchedFrom(replying(200, qCompress(text).sliced(4), deflated))), whole);
    }

    void whatCameBeforeABreakIsNoList()
    {
        const QByteArray text = longList();
        const auto sending = [](const QByteArray &body, const Headers &headers) {
            return messageOf(fetchedFrom([&](demo::HttpCall &call) {
                call.begin(200, headers);
                call.write(body);
                call.end();
            }));
        };
        VERIFY_HAS(sending(text.chopped(1), {}), "cut off before its end");
        VERIFY_HAS(sending(text, {{"Content-Length", QByteArray::number(text.size() + 1)}}),
                   "was cut off.");
    }

    void nullIsAnEmptyList()
    {
        QVERIFY(readInPieces(" null\n", [] { return 1; }).value().sandboxes.isEmpty());
    }

    // A scan of all that has come, for every piece, would take quadratic time.
    void whatHasNoEndIsScannedLessAndLessOften()
    {
        for (const QByteArray &start : {QByteArray(1000, ' '), "[\"" + QByteArray(1000, 'x')}) {
            json::ArraySplitter splitter;
            splitter.add(start);
            QVERIFY(splitter.add(start.startsWith(' ') ? "[1," : "\",").isEmpty());
            QCOMPARE(splitter.add(QByteArray(1000, ' ')).size(), 1);
        }
    }

    void anAbandonedReadingEndsInSilence()
    {
        Scope scope;
        bool called = false;
        auto *reader = new ListReader({}, scope.restart());
        reader->add(awkwardList(), decodeOne);
        reader->finish(decodeOne, [&](const Result<Listing> &) { called = true; });
        scope.cancel();
        QThreadPool::globalInstance()->waitForDone();
        // One that began later has ended.
        QVERIFY(readInPieces(longList(), [] { return 10000; }));
        QVERIFY(!called);
    }
};

QTEST_GUILESS_MAIN(ListReaderTest)
#include "tst_listreader.moc"
