#pragma once

#include "models/core/clock.h"
#include "models/core/redactor.h"
#include "models/domain/probe.h"

#include <QUrl>

namespace sandscope::mcp {

struct Target
{
    QUrl url;
    QString caFile;
    Redactor redactor; ///< Scrubs what the server says. It learns the URL's own secrets.
};

/// Does the handshake and lists the tools. A failure is tried once more before it counts.
void probe(const Target &target, Clock &clock, QObject *context, std::function<void(Probe)> done);

} // namespace sandscope::mcp
