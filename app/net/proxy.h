#pragma once

#include "models/core/error.h"

#include <QProcessEnvironment>
#include <QUrl>

namespace sandscope {

struct ProxyChoice
{
    enum class Kind { Direct, System, Named };

    Kind kind = Kind::Direct;
    QUrl url; ///< Of a named proxy.
};

/// Reads https_proxy, all_proxy and no_proxy as curl does, which Qt does not. Where no variable
/// names a proxy, the desktop's setting applies. Plain HTTP only ever goes to loopback, and never
/// through a proxy, which would carry its key off this machine unencrypted.
Result<ProxyChoice> chooseProxy(const QUrl &target, const QProcessEnvironment &environment);

} // namespace sandscope
