#include "app/demo/demofleet.h"

namespace sandscope::demo {
namespace {

constexpr qint64 Hour = 60;
constexpr qint64 Day = 24 * Hour;

QString devboxId(int number)
{
    return inventedUuid("devbox" + QString::number(number)).remove(u'-');
}

} // namespace

DemoFleet::DemoFleet(QDateTime start, QDateTime now, QString mcpRoot)
    : m_start(std::move(start))
    , m_now(std::move(now))
    , m_mcpRoot(std::move(mcpRoot))
    , m_seconds(m_start.secsTo(m_now))
{}

QDateTime DemoFleet::minutes(qint64 fromStart) const
{
    return m_start.addSecs(fromStart * 60);
}

SignadotPayload DemoFleet::pullRequest(int number, const QString &service, qint64 ageMinutes) const
{
    static const QStringList teams{"discovery", "payments", "platform"};
    const QString pull = QString::number(number);
    SignadotPayload sandbox("pr-" + pull + u'-' + service, minutes(-ageMinutes),
                            number % 4 == 0 ? QStringLiteral("dev-eu") : QStringLiteral("staging"));
    sandbox.describe("Preview of pull request " + pull)
        .label("team", teams.at(number % teams.size()))
        .fork(service)
        .expires(minutes(3 * Day - ageMinutes));
    return sandbox;
}

QList<SignadotPayload> DemoFleet::healthy() const
{
    const QStringList services{"auth",     "cart",    "catalog",  "emails", "frontend",
                               "invoices", "reviews", "shipping", "tax",    "wishlist"};
    QList<SignadotPayload> sandboxes;
    for (int i = 0; i < services.size(); ++i)
        sandboxes << pullRequest(530 + i, services.at(i), 9 + i * i * 37);
    sandboxes
        << pullRequest(466, "coupons", 3 * Day - 50) << pullRequest(471, "returns", 3 * Day - 95)
        << SignadotPayload("load-test-spring", minutes(-41 * Day)).fork("gateway").fork("cart")
        << SignadotPayload("imported-spec", minutes(-3 * Hour)).fork("ledger").set("status", {});
    if (m_seconds % 240 >= 45)
        sandboxes << pullRequest(551, "banners", 0);
    return sandboxes;
}

QList<SignadotPayload> DemoFleet::notReady() const
{
    QList<SignadotPayload> sandboxes;
    for (const int number : {517, 519, 522, 525}) {
        sandboxes << pullRequest(number, "search", 660 - number)
                         .notReady("RoutingNotReady",
                                   "DevMesh Sidecar absent on baseline shop/search");
    }
    sandboxes << pullRequest(503, "orders", 3 * Hour)
                     .resource("orders-db", "postgres@2")
                     .notReady("ResourceFailed", "Resource orders-db failed in step provision")
              << pullRequest(508, "pricing", 55)
                     .notReady("WorkloadsNotReady", "0 of 1 pods of fork pricing are available")
              << pullRequest(512, "loyalty", 26)
                     .notReady("AwaitingUpdateSync", "Awaiting update synchronisation");
    SignadotPayload fresh = pullRequest(549, "gift-cards", 0);
    if (m_seconds < 40)
        fresh.notReady("AwaitingClusterSync", "Waiting for cluster synchronization");
    return sandboxes << fresh;
}

QList<SignadotPayload> DemoFleet::withTunnels() const
{
    const QDateTime lease = m_now.addSecs(45);
    const bool flakyIsUp = m_seconds % 90 < 60;
    const auto onDevbox = [&](const QString &name, qint64 ageMinutes, int devbox,
                              const QDateTime &ends) {
        return SignadotPayload(name, minutes(-ageMinutes))
            .expires(minutes(Day - ageMinutes))
            .devbox(devboxId(devbox), ends);
    };
    return {pullRequest(482, "checkout", 5 * Hour)
                .expires(minutes(90))
                .devbox(devboxId(1), lease)
                .local("payments", 8081)
                .tunnel(false, minutes(-42), m_now)
                .forward("override-1", 9000)
                .tunnel(true, m_now)
                .tests({{"succeeded", 3}}, {{"passed", 12}}, {{"green", 24}, {"yellow", 3}}),
            onDevbox("local-inventory", 70, 1, lease).local("inventory", 8082).tunnel(true, m_now),
            onDevbox("local-on-train", 35, 2, lease)
                .local("frontend", 3000)
                .tunnel(flakyIsUp, flakyIsUp ? m_now : m_now.addSecs(60 - m_seconds % 90), m_now),
            onDevbox("override-fraud", 18, 2, lease)
                .forward("override-1", 9100)
                .tunnel(false, {}, m_now),
            onDevbox("local-refunds", 9 * Hour, 3, minutes(-7 * Hour))
                .local("refunds", 8085)
                .tunnel(false, minutes(-7 * Hour), m_now)
                .forward("override-1", 9200)
                .tunnel(false, minutes(-7 * Hour), m_now)};
}

QList<SignadotPayload> DemoFleet::withRuns() const
{
    return {pullRequest(494, "cart", 7 * Hour)
                .fork("promotions")
                .jobs({{"succeeded", 2}, {"running", 1}})
                .tests({{"succeeded", 2}}, {{"passed", 5}, {"failed", 1}},
                       {{"green", 18}, {"yellow", 4}, {"red", 2}}),
            pullRequest(497, "accounts", 4 * Hour).jobs({{"succeeded", 3}, {"failed", 1}})};
}

QJsonArray DemoFleet::signadot() const
{
    QJsonArray array;
    for (const SignadotPayload &sandbox : withTunnels() + withRuns() + notReady() + healthy())
        array.append(sandbox.json());
    return array;
}

QJsonArray DemoFleet::klavisLocal() const
{
    const QStringList benchmarks{"Toolathlon", "MCP_Atlas", "MCP_Mark"};
    QJsonArray array;
    for (int i = 0; i < 16; ++i) {
        const qint64 age = i == 5 || i == 11 ? (1 + i / 4) * Day : 6 + i * 7;
        KlavisPayload sandbox(inventedUuid("local" + QString::number(i)), minutes(-age), m_mcpRoot);
        const bool broken = i % 5 == 2 || (i == 8 && m_seconds % 180 >= 60);
        const QJsonObject run{{"tags", QJsonArray{"run-" + QString::number(40 + i / 6)}}};
        sandbox.set("benchmark", benchmarks.at(i % benchmarks.size()));
        if (i != 14) {
            sandbox.server("filesystem", "occupied", run)
                .server("git", "occupied", run)
                .server("terminal", broken ? QStringLiteral("error") : QStringLiteral("occupied"),
                        run);
        }
        if (i % 4 == 0) {
            sandbox.server(
                "poste_email_toolathlon", "occupied",
                {{"auth_data", QJsonObject{{"host", "192.0.2.25"}, {"smtp_port", 587}}}});
        }
        if (i % 6 == 1)
            sandbox.server("memory", "occupied", run);
        if (i == 9 || i == 15)
            sandbox.set("status", i == 9 ? QStringLiteral("error") : QStringLiteral("idle"));
        array.append(sandbox.json());
    }
    return array;
}

QJsonArray DemoFleet::klavisHosted() const
{
    const QStringList servers{"github", "github", "notion", "notion", "slack", "snowflake"};
    const QStringList statuses{"occupied", "idle", "occupied", "occupied", "idle", "occupied"};
    QJsonArray array;
    for (int i = 0; i < servers.size(); ++i) {
        array.append(KlavisPayload::hosted(inventedUuid("hosted" + QString::number(i)),
                                           servers.at(i), statuses.at(i), minutes(-20 - i),
                                           m_mcpRoot));
    }
    return array;
}

QJsonArray DemoFleet::devboxes()
{
    QJsonArray array;
    for (const int number : {1, 2, 3}) {
        const QString suffix = QString::number(number);
        array.append(QJsonObject{
            {"id", devboxId(number)},
            {"user", "dev" + suffix + "@example.com"},
            {"metadata",
             QJsonObject{{"name", "laptop-" + suffix}, {"goos", "linux"}, {"goarch", "amd64"}}}});
    }
    return array;
}

} // namespace sandscope::demo
