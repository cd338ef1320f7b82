#pragma once

#include "app/connections/connection.h"
#include "app/demo/httpserver.h"

#include <vector>

namespace sandscope::demo {

/// One vendor's API, played from invented data.
class Vendor
{
public:
    Vendor() = default;
    virtual ~Vendor() = default;
    Q_DISABLE_COPY_MOVE(Vendor)

    /// How to connect to it.
    virtual ConnectionSettings settings() const = 0;
    /// `path` holds the segments of the request's path.
    virtual bool serves(const QStringList &path) const = 0;
    virtual void answer(HttpCall &call, const QStringList &path) = 0;
};

using Vendors = std::vector<std::unique_ptr<Vendor>>;

/// Passes the call to the vendor that serves its path, or answers 404.
void dispatch(const Vendors &vendors, HttpCall &call);

/// Plays the vendors on loopback, so that the demo runs the real transport and decoders.
class DemoServer
{
public:
    /// Makes the vendors once the server's address is known.
    using Factory = std::function<Vendors(Clock &clock, const QString &address)>;

    DemoServer(Clock &clock, const Factory &makeVendors);
    ~DemoServer() = default;
    Q_DISABLE_COPY_MOVE(DemoServer)

    QList<Connection> connections() const;

private:
    HttpServer m_server;
    Vendors m_vendors;
};

} // namespace sandscope::demo
