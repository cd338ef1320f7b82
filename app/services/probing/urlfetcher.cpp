#include "app/services/probing/urlfetcher.h"

#include <algorithm>

using namespace std::chrono_literals;

namespace sandscope {

UrlFetcher::UrlFetcher(Workspace &workspace)
    : m_workspace(workspace)
{}

bool UrlFetcher::isNeededFor(const Subject &subject) const
{
    const Service *service = m_workspace.service(subject.source());
    const QList<Part> &parts = subject.sandbox().parts;
    const auto lacksUrl = [&subject](const Part &part) {
        return part.kind == Part::Kind::Server && part.server().url.isEmpty()
               && (subject.partKey.isEmpty() || subject.partKey == part.key);
    };
    return service && service->getAddsToList() && subject.isCurrent()
           && (parts.isEmpty() || std::ranges::any_of(parts, lacksUrl));
}

void UrlFetcher::add(const Subject &subject)
{
    m_waiting.append(subject);
    if (m_waiting.size() == 1)
        fetchFirst();
}

std::chrono::milliseconds UrlFetcher::timeLeft() const
{
    const Service *service =
        m_waiting.isEmpty() ? nullptr : m_workspace.service(m_waiting.first().source());
    return (service ? service->client().gap() : 0ms) * m_waiting.size();
}

Subject UrlFetcher::asItIsNow(const Subject &subject) const
{
    Subject current = findSubject(m_workspace.fleet(), subject.key());
    current.partKey = subject.partKey;
    return current;
}

void UrlFetcher::fetchFirst()
{
    // The get for another of its servers may have brought this URL too.
    if (const Subject subject = asItIsNow(m_waiting.first()); subject && !isNeededFor(subject)) {
        post(this, [this] { finishFirst({}); });
        return;
    }
    m_workspace.fetchDetailsIn(Request::Lane::Poll, m_waiting.first(), this,
                               std::bind_front(&UrlFetcher::conclude, this));
}

void UrlFetcher::conclude(const Result<void> &result)
{
    if (!result && result.error().isTransient()) {
        const int mostAttempts = result.error().kind == Error::Kind::RateLimited ? 5 : 2;
        const std::chrono::seconds wait = result.error().retryAfter.value_or(1s);
        if (++m_attempts < mostAttempts && wait <= 1min) {
            m_workspace.clock().after(wait, this, [this] { fetchFirst(); });
            return;
        }
    }
    m_workspace.whenAssessed(this, [this, result] { finishFirst(result); });
}

void UrlFetcher::finishFirst(const Result<void> &result)
{
    m_attempts = 0;
    const Subject asked = m_waiting.takeFirst();
    if (!m_waiting.isEmpty())
        fetchFirst();
    const Subject subject = asItIsNow(asked);
    if (!result)
        emit failed(asked, result.error());
    else if (subject)
        emit fetched(subject);
    else
        emit failed(asked, {Error::Kind::NotFound, tr("It is no longer listed.")});
}

} // namespace sandscope
