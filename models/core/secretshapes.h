#pragma once

#include <QString>

namespace sandscope {

/// Masks what has the shape of a secret, whoever's it is: private keys, the keys of well-known
/// services, JWTs, bearer tokens, passwords in URLs, and values under names such as "password".
/// The text keeps its number of lines.
QString maskSecretShapes(QString text);

} // namespace sandscope
