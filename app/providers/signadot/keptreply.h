#pragma once

#include "models/core/async.h"
#include "models/core/clock.h"
#include "models/core/error.h"

#include <QPointer>

namespace sandscope::signadot {

/// A reply that many sandboxes need. Those who ask while it is on its way, or within a minute
/// after, share one request, and its failure too.
template<typename T>
class KeptReply
{
public:
    using Fetch = std::function<void(QObject *, Callback<T>)>;

    void get(Clock &clock, const Fetch &fetch, QObject *context, Callback<T> done)
    {
        if (m_reply) {
            post(context, std::bind_front(std::move(done), *m_reply));
            return;
        }
        m_waiting.append({context, std::move(done)});
        if (m_waiting.size() > 1)
            return;
        fetch(m_scope.restart(), [this, &clock](const Result<T> &reply) {
            m_reply = reply;
            for (const auto &[waiter, callback] : std::exchange(m_waiting, {})) {
                if (waiter)
                    post(waiter, std::bind_front(callback, reply));
            }
            clock.after(std::chrono::minutes(1), m_scope.restart(), [this] { m_reply.reset(); });
        });
    }

private:
    std::optional<Result<T>> m_reply;
    QList<std::pair<QPointer<QObject>, Callback<T>>> m_waiting;
    Scope m_scope;
};

} // namespace sandscope::signadot
