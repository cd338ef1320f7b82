#pragma once

#include "app/providers/provider.h"

// Input as people paste it: with spaces, a line break, quotes, and more than was asked for.
namespace sandscope {

QString pastedText(const QString &text);

/// Also takes off a "Bearer " prefix or a header's name. An error never quotes the key.
Result<QString> pastedKey(const QString &text);

/// Where the provider's routes begin. Empty text is its default address.
Result<QUrl> pastedRoot(const QString &text, const Provider &provider);

} // namespace sandscope
