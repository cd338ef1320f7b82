#include "app/providers/demos/vendors.h"

#include "app/providers/klavis/demo/vendor.h"
#include "app/providers/signadot/demo/vendor.h"

namespace sandscope::demo {

Vendors vendors(Clock &clock, const QString &address)
{
    Vendors all;
    all.push_back(signadotVendor(clock, address));
    all.push_back(klavisVendor(clock, address));
    return all;
}

} // namespace sandscope::demo
