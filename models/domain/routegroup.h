#pragma once

#include "models/core/error.h"
#include "models/domain/sandbox.h"

#include <QHash>

namespace sandscope {

/// Several sandboxes behind one routing key. It is ready once all of them are.
struct RouteGroup
{
    QString name;
    QString description;
    QString cluster; ///< Empty when it spans several.
    QString routingKey;
    std::optional<bool> ready; ///< Absent when the reply holds no status.
    QString message;           ///< The service's words about its status.
    QStringList members;       ///< The ids of its sandboxes.
    QStringList urls;          ///< Of its endpoints.
    QString pagePath;          ///< The path of its page on the provider's dashboard.

    bool operator==(const RouteGroup &) const = default;
};

using RouteGroupPtr = std::shared_ptr<const RouteGroup>;

/// The route groups of one source at the last success, and how the last request went.
class RouteGroups
{
public:
    RouteGroups() = default;
    explicit RouteGroups(const QList<RouteGroup> &groups);

    const QList<RouteGroupPtr> &all() const { return m_all; }
    /// Whether these are just `groups`, with no error.
    bool equals(const QList<RouteGroup> &groups) const;
    QList<RouteGroupPtr> holding(const Sandbox &sandbox) const;
    QStringList namesHolding(const Sandbox &sandbox) const;

    const std::optional<Error> &error() const { return m_error; }
    void setError(const Error &error) { m_error = error; }

private:
    QList<RouteGroupPtr> m_all;
    QHash<QString, QList<RouteGroupPtr>> m_byMember;
    std::optional<Error> m_error;
};

} // namespace sandscope
