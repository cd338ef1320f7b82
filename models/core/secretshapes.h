#pragma once

#include <QString>

namespace sandscope {

class Redactor;

/// Masks what has the shape of a secret, whoever's it is: private keys, the keys of well-known
/// services, JWTs, bearer tokens, passwords in URLs, and values under names such as "password".
/// The text keeps its number of lines.
QString maskSecretShapes(QString text);

/// For what a program printed, which can quote secrets that no spec holds: Redactor::scrub(), and
/// then the above. A revealing redactor hides neither.
QString scrubOutput(const QString &text, const Redactor &redactor);

} // namespace sandscope
