#pragma once

#include "models/core/error.h"

#include <QProcessEnvironment>
#include <QSslCertificate>

namespace sandscope {

/// The certificates to trust beside the system's: those of `caFile`, which may be empty, and of
/// SSL_CERT_FILE and SSL_CERT_DIR, which Qt does not read. Only an unusable `caFile` is an error:
/// OpenSSL, whose variables these are, passes over a path that it cannot read.
Result<QList<QSslCertificate>> extraAuthorities(const QString &caFile,
                                                const QProcessEnvironment &environment);

} // namespace sandscope
