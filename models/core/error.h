#pragma once

#include <QString>

#include <tl/expected.hpp>

#include <chrono>
#include <functional>
#include <optional>

namespace sandscope {

/// Why something failed. Callers switch on `kind`; people read `cause` and `next`.
struct Error
{
    enum class Kind {
        Offline,
        Interrupted, ///< The server was reached, and hung up before its reply was whole.
        Timeout,
        Tls,
        Unauthorized,
        Forbidden,
        NotFound,
        RateLimited,
        BadRequest,
        Server,
        Malformed,
        TooLarge,
        Refused, ///< Our own guards stopped it: a route, a redirect or plain HTTP.
        Local,   ///< A file, a setting or the keychain on this machine.
    };

    Kind kind = Kind::Server;
    QString cause; ///< Whole sentences, already free of the connection's keys.
    QString next;  ///< What the user can do about it. May be empty.
    int httpStatus = 0;
    std::optional<std::chrono::seconds> retryAfter;

    /// The cause followed by the next step.
    QString message() const;
    /// Whether the same request may well succeed later.
    bool isTransient() const;

    bool operator==(const Error &) const = default;
};

template<typename T>
using Result = tl::expected<T, Error>;

template<typename T>
using Callback = std::function<void(Result<T>)>;

tl::unexpected<Error> failure(Error error);
tl::unexpected<Error> failure(Error::Kind kind, const QString &cause, const QString &next = {});

} // namespace sandscope
