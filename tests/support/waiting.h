#pragma once

#include "models/core/async.h"
#include "models/core/error.h"

namespace sandscope::test {

/// Runs the event loop until `condition` holds. It gives up only after far longer than any
/// passing test takes.
[[nodiscard]] bool waitFor(const std::function<bool()> &condition);

/// An asynchronous call that has been started, and its result once there is one.
template<typename T>
class Pending
{
public:
    /// `start` takes the context and the callback.
    explicit Pending(const std::function<void(QObject *, Callback<T>)> &start)
    {
        start(m_scope.restart(), [this](Result<T> result) { m_result = std::move(result); });
    }
    ~Pending() = default;
    Q_DISABLE_COPY_MOVE(Pending)

    bool isDone() const { return m_result.has_value(); }

    Result<T> result()
    {
        if (!waitFor([this] { return isDone(); }))
            qFatal("The callback never ran");
        return *m_result;
    }

private:
    std::optional<Result<T>> m_result;
    Scope m_scope;
};

template<typename T>
Result<T> await(const std::function<void(QObject *, Callback<T>)> &start)
{
    return Pending<T>(start).result();
}

/// What went wrong. Empty for a success.
template<typename T>
QString messageOf(const Result<T> &result)
{
    return result ? QString() : result.error().message();
}

} // namespace sandscope::test
