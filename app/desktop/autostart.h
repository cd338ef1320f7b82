#pragma once

#include "models/core/error.h"

// Starting at login, by an entry in the user's autostart folder.
namespace sandscope::gui {

/// Only desktops that follow the freedesktop.org conventions read that folder, and a Flatpak
/// cannot write to it.
bool canStartAtLogin();
bool startsAtLogin();
Result<void> setStartsAtLogin(bool starts);

} // namespace sandscope::gui
