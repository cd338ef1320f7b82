#include "tests/support/historyrig.h"

#include "tests/support/waiting.h"

using namespace std::chrono_literals;

namespace sandscope::test {

demo::SignadotPayload forkOf(const QString &name, const QString &image, const QString &token)
{
    const QJsonObject changes{
        {"images", QJsonArray{QJsonObject{{"image", image}}}},
        {"env", QJsonArray{QJsonObject{{"name", "TOKEN"}, {"value", token}}}}};
    return signadotSandbox(name).set(
        "spec/forks", QJsonArray{QJsonObject{{"name", "api"}, {"customizations", changes}}});
}

QStringList headlines(const QList<Change> &changes)
{
    QStringList lines;
    for (const Change &change : changes)
        lines << (change.name.isEmpty() ? changeKindId(change.kind)
                                        : change.name + ": " + change.text().section(". ", 0, 0));
    return lines;
}

HistoryCopy::HistoryCopy(ManualClock &clock, const History::Options &options)
    : history(clock, options)
    , m_clock(clock)
{
    QObject::connect(&history, &History::problemChanged, &history,
                     [this](const QString &text) { problems << text; });
}

QList<Change> HistoryCopy::poll(const QJsonArray &sandboxes, std::chrono::seconds duration)
{
    m_clock.advance(15s);
    const QDateTime now = m_clock.now();
    return record({snapshot(sandboxes), now.addSecs(-duration.count()), now.addSecs(50),
                   std::exchange(m_polled, true)});
}

QList<Change> HistoryCopy::record(const Poll &poll)
{
    QList<Change> told;
    const QObject context;
    QObject::connect(&history, &History::recorded, &context,
                     [&told](const SnapshotPtr & /*snapshot*/, const QList<Change> &changes) {
                         told = changes;
                     });
    history.record(poll);
    (void)await<void>(std::bind_front(&History::flush, &history));
    return told;
}

SnapshotPtr HistoryCopy::snapshot(const QJsonArray &sandboxes) const
{
    Snapshot seen = *snapshotOf(sandboxes);
    seen.lastSuccess = m_clock.now();
    return std::make_shared<const Snapshot>(seen);
}

Result<ChangeList> HistoryCopy::read(const History::Query &query)
{
    return await<ChangeList>(std::bind_front(&History::changes, &history, query));
}

} // namespace sandscope::test
