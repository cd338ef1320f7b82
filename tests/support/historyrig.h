#pragma once

#include "app/services/history/history.h"
#include "tests/support/fixtures.h"
#include "tests/support/manualclock.h"

namespace sandscope::test {

/// A sandbox with one fork, "api", which has that image and the variable TOKEN.
demo::SignadotPayload forkOf(const QString &name, const QString &image,
                             const QString &token = QStringLiteral("first-token"));

/// "web: Ready → Not ready" for each, cut after the first sentence.
QStringList headlines(const QList<Change> &changes);

/// One running copy of the program, as far as its history goes. Copies share the file in the home.
class HistoryCopy
{
public:
    explicit HistoryCopy(ManualClock &clock, const History::Options &options = {.records = true});

    /// Moves the clock on by 15 s and records `sandboxes` as seen then. It returns what recorded()
    /// told. The reply took `duration`.
    QList<Change> poll(const QJsonArray &sandboxes, std::chrono::seconds duration = {});
    QList<Change> record(const Poll &poll);
    SnapshotPtr snapshot(const QJsonArray &sandboxes) const;
    Result<ChangeList> read(const History::Query &query = {});
    QStringList lines(const History::Query &query = {})
    {
        return headlines(read(query).value().changes);
    }

    History history;
    QStringList problems;

private:
    ManualClock &m_clock;
    bool m_polled = false;
};

} // namespace sandscope::test
