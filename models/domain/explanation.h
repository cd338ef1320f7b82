#pragma once

#include "models/domain/sandbox.h"

namespace sandscope {

enum class ExplainMode { Explain, Context };

/// The value of the `mode` parameter.
QString explainModeId(ExplainMode mode);

struct ContextMessage
{
    QString role;
    QString content;
};

/// The answer to one request for an explanation.
struct Explanation
{
    /// Who wrote `text`.
    enum class Author { Model, Sample };

    ExplainMode mode = ExplainMode::Explain;
    Author author = Author::Model;
    QString text; ///< Markdown.
    QList<ContextMessage> messages;
    QString source;       ///< The title of the provider that answered.
    QString statusLine;   ///< The status that came with the answer, for people.
    QString state;        ///< The same as Sandbox::state() would give it.
    QByteArray rawStatus; ///< Masked JSON.
    QDateTime time;       ///< Absent in a saved reply.

    /// Whether the status has changed since, in more than its heartbeats.
    bool isOutOfDate(const Sandbox &sandbox) const { return state != sandbox.state(); }
    /// Says who wrote the text and when. It goes wherever the text goes.
    QString label() const;
    /// The context as the `messages` array of a chat-completions request.
    QByteArray messagesJson() const;
};

using ExplanationPtr = std::shared_ptr<const Explanation>;

} // namespace sandscope
