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
    std::optional<Readiness> status;
    QByteArray rawStatus; ///< Masked JSON.
    QDateTime time;       ///< Absent in a saved reply.

    /// Says who wrote the text and when. It goes wherever the text goes.
    QString label() const;
    /// The context as the `messages` array of a chat-completions request.
    QByteArray messagesJson() const;
};

using ExplanationPtr = std::shared_ptr<const Explanation>;

/// Whether two statuses differ in more than their heartbeats and the order of their lists.
bool reallyDiffers(const std::optional<Readiness> &left, const std::optional<Readiness> &right);

} // namespace sandscope
