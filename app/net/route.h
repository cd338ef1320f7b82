#pragma once

#include "models/core/error.h"

#include <QUrl>

namespace sandscope {

/// A method and a path in which each "{}" stands for one segment.
struct Route
{
    QByteArray method;
    QString path;
    bool confidential = false; ///< The path came from a URL that may be a credential.

    /// The path with `segments` encoded into it. A segment that could lead to another route, here
    /// or once a server has decoded it, is refused.
    Result<QString> fill(const QStringList &segments) const;

    /// Whether an encoded path is of this route, give or take a slash at its end.
    bool matches(const QString &encodedPath) const;

    bool operator==(const Route &) const = default;
};

/// Whether the scheme is http or https.
bool isWebScheme(const QUrl &url);
bool isLoopback(const QUrl &url);
bool haveSameOrigin(const QUrl &left, const QUrl &right);

} // namespace sandscope
