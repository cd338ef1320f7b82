#include "models/domain/filterparser.h"
#include "tests/support/fixtures.h"
#include "tests/support/isolation.h"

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

void row(const QString &text, const char *expected)
{
    QTest::newRow(qPrintable(u'<' + text + u'>')) << text << expected;
}

void addColumns()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");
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
        addColumns();
        row("", "cart search 7c1f09ab");
        row("CART", "cart");
        row("payments", "cart");
        row("sidecar", "search");
        row("cart search", "");
        row("\"ranking model\"", "search");
        row("\"model ranking\"", "");
        row("-cart", "search 7c1f09ab");
        row("localhost:8081", "search");
        row("health:failed", "search");
        row("Health:Failing", "search");
        row("-health:ok provider:signadot", "search");
        row("connection:klavis", "7c1f09ab");
        row("cluster:prod", "search");
        row("reason:routing", "search");
        row("server:term", "7c1f09ab");
        row("server:payments", "");
        row("benchmark:toolathlon", "7c1f09ab");
        row("tag:nightly", "7c1f09ab");
        row("label:team", "cart");
        row("label:team=\"blue sky\"", "cart");
        row("label:team=blue", "");
        row("finding:server-error", "7c1f09ab");
        row("age>2h", "search");
        row("age<1.5h", "cart 7c1f09ab");
        row("expires<1d", "cart");
        row("expires>1d", "");
        row("is:problem", "search 7c1f09ab");
        row("is:stale", "");
    }

    void terms()
    {
        QFETCH(QString, text);
        const ParsedFilter parsed = parseFilter(text);
        QCOMPARE(parsed.problems, QStringList());
        QTEST(matching(parsed.filter, fleet()), "expected");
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
        addColumns();
        row("health:", "takes ok");
        row("health:de", "takes ok");
        row("cluster:", "needs a value");
        row("colour:red", "no field \"colour\"");
        row("label:team=", "key=value");
        row("age>", "a span");
        row("age:2h", "< or >");
        row("is:odd", "problem or stale");
        row("-", "needs some text");
        row("\"a", "not closed");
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
        addColumns();
        row("search", "search");
        row("k3v9x0q1m2n8a", "cart");
        row(LocalId.toString().toUpper(), "7c1f09ab");
        row("https://mcp.example/git/mcp/?local_sandbox_id=" + LocalId.toString(), "7c1f09ab");
        row("https://payments--cart.preview.signadot.com/path?q=1", "cart");
        row("https://app.signadot.com/sandbox/name/search/overview", "search");
        row("<https://app.signadot.com/sandbox/id/k3v9x0q1m2n8a>", "cart");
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

    void completions_data()
    {
        addColumns();
        row("c", "cluster: connection:");
        row("cluster:", "cluster:prod cluster:staging");
        row("-health:f", "-health:failed");
        row("server:", "server:git server:terminal");
        row("tag:N", "tag:nightly");
        row("label:", "label:\"team=Blue Sky\"");
        row("is:problem", "");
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
