#include "models/domain/filterparser.h"
#include "tests/support/fixtures.h"
#include "tests/support/isolation.h"

#include <QRandomGenerator>

using namespace sandscope;
using namespace sandscope::test;
using namespace std::chrono_literals;

namespace {

Fleet fleet()
{
    return {snapshotOf({signadotSandbox("cart")
                            .fork("payments")
                            .label("team", "Blue Sky")
                            .set("routingKey", "k3v9x0q1m2n8a")
                            .expires(at(5h))
                            .json(),
                        demo::SignadotPayload("search", at(-3h), "prod")
                            .describe("new ranking model")
                            .local("index", 8081)
                            .notReady("RoutingNotReady", "No sidecar")
                            .json()}),
            snapshotOf({klavisSandbox()
                            .set("benchmark", "Toolathlon")
                            .server("git", "occupied", jsonObject("{'tags':['nightly']}"))
                            .server("terminal", "error")
                            .json()})};
}

QString matching(const Filter &filter, const Fleet &fleet)
{
    QList<Subject> subjects = allSubjects(fleet);
    subjects.removeIf([&](const Subject &subject) {
        return !filter.matches(*subject.snapshot, *subject.entry, at(0s));
    });
    return namesOf(subjects);
}

} // namespace

class FilterTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { isolate(); }

private slots:
    void terms_data()
    {
        addTextColumns();
        textRow("", "cart search 7c1f09ab");
        textRow("CART", "cart");
        textRow("payments", "cart");
        textRow("sidecar", "search");
        textRow("cart search", "");
        textRow("\"ranking model\"", "search");
        textRow("\"model ranking\"", "");
        textRow("-cart", "search 7c1f09ab");
        textRow("localhost:8081", "search");
        textRow("health:failed", "search");
        textRow("Health:Failing", "search");
        textRow("-health:ok provider:signadot", "search");
        textRow("connection:klavis", "7c1f09ab");
        textRow("cluster:prod", "search");
        textRow("reason:routing", "search");
        textRow("server:term", "7c1f09ab");
        textRow("server:payments", "");
        textRow("benchmark:toolathlon", "7c1f09ab");
        textRow("tag:nightly", "7c1f09ab");
        textRow("label:team", "cart");
        textRow("label:team=\"blue sky\"", "cart");
        textRow("label:team=blue", "");
        textRow("finding:server-error", "7c1f09ab");
        textRow("age>2h", "search");
        textRow("age<1.5h", "cart 7c1f09ab");
        textRow("expires<1d", "cart");
        textRow("expires>1d", "");
        textRow("is:problem", "search 7c1f09ab");
        textRow("is:stale", "");
    }

    void terms()
    {
        QFETCH(QString, text);
        const ParsedFilter parsed = parseFilter(text);
        QCOMPARE(parsed.problems, QStringList());
        QTEST(matching(parsed.filter, fleet()), "expected");
    }

    void caseIsIgnoredInAnyAlphabetButSignsAreNotFolded()
    {
        const Fleet one{snapshotOf({signadotSandbox("a").describe("Über Корзина [X]").json()})};
        for (const QString &word : QStringList{"üBER", "кОРЗИНА", "[x]"})
            QCOMPARE(matching(parseFilter(word).filter, one), "a");
        QCOMPARE(matching(parseFilter("{x}").filter, one), "");
    }

    void staleMeansThatTheLastPollFailed()
    {
        Snapshot stale = *fleet().constLast();
        stale.error = Error();
        const Fleet mixed{fleet().constFirst(), std::make_shared<const Snapshot>(stale)};
        QCOMPARE(matching(parseFilter("is:stale").filter, mixed), "7c1f09ab");
    }

    void aBadTermIsNamedAndHidesNothing_data()
    {
        addTextColumns();
        textRow("health:", "takes ok");
        textRow("health:de", "takes ok");
        textRow("cluster:", "needs a value");
        textRow("colour:red", "no field \"colour\"");
        textRow("label:team=", "key=value");
        textRow("age>", "a span");
        textRow("age:2h", "< or >");
        textRow("is:odd", "problem or stale");
        textRow("-", "needs some text");
        textRow("\"a", "not closed");
    }

    void aBadTermIsNamedAndHidesNothing()
    {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const ParsedFilter parsed = parseFilter(text);
        VERIFY_HAS(parsed.problems.join(u' '), expected);
        QCOMPARE(matching(parsed.filter, fleet()), "cart search 7c1f09ab");
    }

    void whatIsPastedLandsOnItsSandbox_data()
    {
        addTextColumns();
        textRow("search", "search");
        textRow("k3v9x0q1m2n8a", "cart");
        textRow(LocalId.toString().toUpper(), "7c1f09ab");
        textRow("https://mcp.example/git/mcp/?local_sandbox_id=" + LocalId.toString(), "7c1f09ab");
        textRow("https://payments--cart.preview.signadot.com/path?q=1", "cart");
        textRow("https://app.signadot.com/sandbox/name/search/overview", "search");
        textRow("<https://app.signadot.com/sandbox/id/k3v9x0q1m2n8a>", "cart");
    }

    void whatIsPastedLandsOnItsSandbox()
    {
        QFETCH(QString, text);
        const Filter filter = parseFilter(text).filter;
        QTEST(matching(filter, fleet()), "expected");
        QVERIFY(filter.target(fleet()));
        QTEST(filter.target(fleet()).sandbox().name, "expected");
    }

    void aTermPointsAtThePartThatItFound()
    {
        const Subject machine = allSubjects(fleet()).constLast();
        const Entry &entry = *machine.entry;
        const QList<Part> &parts = machine.sandbox().parts;
        QVERIFY(parseFilter("terminal").filter.pointsAt(entry, parts.last()));
        QVERIFY(!parseFilter("terminal").filter.pointsAt(entry, parts.first()));
        const Filter failed = parseFilter("health:failed").filter;
        QVERIFY(failed.matches(*machine.snapshot, entry, parts.last(), at(0s)));
        QVERIFY(!failed.matches(*machine.snapshot, entry, parts.first(), at(0s)));
    }

    void wordsMatchInAnyCase()
    {
        // With the Kelvin sign, the final sigma and a pair of letters beyond the first plane.
        const QStringList letters{"k", "K", "\u212a", "σ", "Σ", "ς", "@", "`", "𐐀", "𐐨"};
        QRandomGenerator random(1);
        const auto someText = [&](int longest) {
            QString text;
            for (int length = random.bounded(1, longest + 1); length > 0; --length)
                text += letters.at(random.bounded(letters.size()));
            return text;
        };
        for (int round = 0; round < 5000; ++round) {
            const QString text = someText(6);
            const QString word = someText(2);
            const Entry entry{.sandbox = std::make_shared<Sandbox>(Sandbox{.description = text})};
            QCOMPARE(Filter({{.value = word}}).matches({}, entry, {}),
                     text.toCaseFolded().contains(word.toCaseFolded()));
        }
    }

    void completions_data()
    {
        addTextColumns();
        textRow("c", "cluster: connection:");
        textRow("cluster:", "cluster:prod cluster:staging");
        textRow("-health:f", "-health:failed");
        textRow("server:", "server:git server:terminal");
        textRow("tag:N", "tag:nightly");
        textRow("label:", "label:\"team=Blue Sky\"");
        textRow("is:problem", "");
    }

    void completions()
    {
        QFETCH(QString, text);
        QTEST(filterCompletions(text, fleet()).join(u' '), "expected");
    }

    void idsAndLinksAreNotRemembered()
    {
        const QString text = "is:problem https://a.example/x k3v9x0q1m2n8a -cart ";
        QCOMPARE(parseFilter(text + LocalId.toString()).filter.memorableText(), "is:problem -cart");
    }
};

QTEST_GUILESS_MAIN(FilterTest)
#include "tst_filter.moc"
