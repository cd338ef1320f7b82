#pragma once

#include "app/providers/provider.h"

// The one place that knows which providers there are.

namespace sandscope {

const QList<const Provider *> &providers();
/// Null for an id that this version does not know.
const Provider *providerById(const QString &id);

/// Adds one to those that are built in. Call it before anything else uses the list.
void registerProvider(const Provider &provider);

/// The name or id in a link that some provider knows, and otherwise `text` itself.
QString nameOrIdIn(const QString &text);

} // namespace sandscope
