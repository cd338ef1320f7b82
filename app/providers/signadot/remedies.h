#pragma once

#include "models/domain/snapshot.h"

// Shell commands that look into a cause or mend it, safely quoted. Each list is empty where the
// sandbox does not say enough for a command that works.
namespace sandscope::signadot {

/// For a cause that lies in the pods of a fork, or of any fork if it names none.
QStringList podCommands(const Sandbox &sandbox, const Cause &cause);
/// Asks for the DevMesh sidecar, which also restarts the baseline.
QStringList sidecarCommands(const Workload &baseline);
QStringList meshCommands(const Workload &baseline, const QString &mesh);
QStringList operatorCommands();
/// To be run on the devbox.
QStringList reconnectCommands(const Sandbox &sandbox, bool hasSession);
/// Keeps the sandbox for a day from now.
QStringList extensionCommands(const Source &source, const Sandbox &sandbox);

} // namespace sandscope::signadot
