#pragma once

#include "tests/support/fakeapi.h"

#include <QMap>

namespace sandscope::test {

/// Fills a FakeApi with machines of 8 servers and three hosted sandboxes, two of them idle. The
/// first five machines each have a fault that no list shows, and the next two only look odd.
class PlantedFleet
{
public:
    PlantedFleet(FakeApi &api, int machines);
    ~PlantedFleet() = default;
    Q_DISABLE_COPY_MOVE(PlantedFleet)

    enum Machine { Gateway, Refusing, LacksTools, NoTools, OneFailing, WantsLogin, OtherBenchmark };

    static QString nameOf(int machine);
    /// The id of the cause, by the name of the sandbox.
    static QMap<QString, QString> faults();

private:
    void answer(const QString &server, demo::HttpCall &call) const;

    QHash<QString, int> m_machineById;
};

} // namespace sandscope::test
