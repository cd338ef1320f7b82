#pragma once

#include "app/services/workspace/workspace.h"

namespace sandscope {

/// Gets the sandboxes whose list entry lacks a server's URL, one at a time and in turn with the
/// polls, so that a long run neither exceeds the rate limit nor lets the rows go stale.
class UrlFetcher final : public QObject
{
    Q_OBJECT

public:
    explicit UrlFetcher(Workspace &workspace);

    /// Whether a get may tell more about the subject's servers.
    bool isNeededFor(const Subject &subject) const;
    void add(const Subject &subject);

    qsizetype pending() const { return m_waiting.size(); }
    /// How long the rate limit will make the pending gets take.
    std::chrono::milliseconds timeLeft() const;

signals:
    /// The workspace shows what the get said, and `subject` is as it is now.
    void fetched(const sandscope::Subject &subject);
    void failed(const sandscope::Subject &subject, const sandscope::Error &error);

private:
    Subject asItIsNow(const Subject &subject) const;
    void fetchFirst();
    void conclude(const Result<void> &result);
    void finishFirst(const Result<void> &result);

    Workspace &m_workspace;
    QList<Subject> m_waiting; ///< The first is under way.
    int m_attempts = 0;
};

} // namespace sandscope
