#pragma once

#include <QObject>

#include <functional>

namespace sandscope::cli {

/// Calls `stop` from the event loop at the first SIGINT or SIGTERM, so that a command can
/// end in order. A second one ends the process as usual. On Windows it does nothing.
void onStopSignal(QObject *context, const std::function<void()> &stop);

} // namespace sandscope::cli
