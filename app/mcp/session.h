#pragma once

#include "app/mcp/channel.h"
#include "models/domain/probe.h"

#include <QSet>

namespace sandscope::mcp {

/// One attempt to open a server, list its tools and close again. It never calls a tool.
class Session final : public QObject
{
    Q_OBJECT

public:
    static constexpr int MostPages = 50;
    static constexpr qsizetype MostTools = 5000;

    Session(const QUrl &url, const QString &caFile, Clock &clock, QObject *parent);

    void start(std::function<void(Probe)> done);

private:
    using Step = void (Session::*)(const Reply &);

    /// Records the step with its time, and goes on to `next` if there was any reply.
    Callback<Reply> timed(const QString &name, Step next);

    void discover();
    void discovered(const Reply &reply);
    void initialize();
    void initialized(const Reply &reply);
    void noteServer(const QJsonObject &info, const QJsonObject &capabilities);
    void announced(const Reply &reply);
    void requestTools(const QJsonObject &params);
    void listed(const Reply &reply);
    void addTool(const QJsonObject &tool);
    void cutShort(const QString &why);

    void refused(const Reply &reply);
    void conclude(Probe::Outcome outcome, const QString &detail = {});
    void report();

    Clock &m_clock;
    Channel m_channel;
    std::function<void(Probe)> m_done;
    Probe m_probe;
    bool m_offersTools = false;
    bool m_rediscovered = false;
    QSet<QString> m_cursors;
    QSet<QString> m_toolNames;
    int m_skippedTools = 0;
};

} // namespace sandscope::mcp
