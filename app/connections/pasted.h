#pragma once

#include "app/providers/provider.h"

namespace sandscope {

/// Where the provider's routes begin, given an address as people paste it. Empty text is its
/// default address.
Result<QUrl> pastedRoot(const QString &text, const Provider &provider);

} // namespace sandscope
