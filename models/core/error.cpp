#include "models/core/error.h"

namespace sandscope {

QString Error::message() const
{
    return next.isEmpty() ? cause : cause + u' ' + next;
}

bool Error::isTransient() const
{
    return retryAfter || kind == Kind::Offline || kind == Kind::Interrupted || kind == Kind::Timeout
           || kind == Kind::Server || kind == Kind::RateLimited;
}

tl::unexpected<Error> failure(Error error)
{
    return tl::unexpected<Error>(std::move(error));
}

tl::unexpected<Error> failure(Error::Kind kind, const QString &cause, const QString &next)
{
    return failure(Error{.kind = kind, .cause = cause, .next = next});
}

} // namespace sandscope
