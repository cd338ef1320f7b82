#include "app/demo/demoserver.h"

#include "models/core/tr.h"

#include <algorithm>

namespace sandscope::demo {

void dispatch(const Vendors &vendors, HttpCall &call)
{
    const QStringList path = call.request().url.path().split(u'/', Qt::SkipEmptyParts);
    const auto vendor =
        std::ranges::find_if(vendors, [&](const auto &each) { return each->serves(path); });
    if (vendor == vendors.end())
        call.reply(404, "404 page not found");
    else
        (*vendor)->answer(call, path);
}

DemoServer::DemoServer(Clock &clock, const Factory &makeVendors)
    : m_server(clock, [this](HttpCall &call) { dispatch(m_vendors, call); })
    , m_vendors(makeVendors(clock, m_server.address()))
{}

QList<Connection> DemoServer::connections() const
{
    QList<Connection> connections;
    for (const std::unique_ptr<Vendor> &vendor : m_vendors) {
        connections.append(
            {vendor->settings(), Connection::Kind::Demo, Tr::tr("The built-in demo"),
             std::make_shared<FixedCredential>(Secret{Secret::Kind::ApiKey, "key-of-the-demo"})});
    }
    return connections;
}

} // namespace sandscope::demo
