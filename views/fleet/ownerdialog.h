#pragma once

#include "models/domain/fleetcontext.h"

class QWidget;

namespace sandscope {

/// Asks which label names a sandbox's owner, and what it says for the user. Calls back only if the
/// dialog is accepted.
void askForOwnership(QWidget *parent, const Ownership &current, const Fleet &fleet,
                     const std::function<void(const Ownership &)> &chosen);

} // namespace sandscope
