#pragma once

#include <QString>

namespace sandscope::test {

/// Gives this process an empty home, no keys, no proxy, no session bus, no display, and base URLs
/// on loopback, so that no test can touch a real login. Call it from initMain().
void isolate();

/// Empties the home again.
void resetHome();

} // namespace sandscope::test
