#pragma once

#include "app/providers/service.h"

namespace sandscope::signadot {

/// Reads what belongs to the organisation and to no one sandbox.
class Organisation final : public RouteGroupReader, public UserReader
{
public:
    explicit Organisation(ApiClient &client);

    void routeGroups(QObject *context, Callback<QList<RouteGroup>> done) override;
    void user(QObject *context, Callback<QString> done) override;

private:
    ApiClient &m_client;
};

} // namespace sandscope::signadot
