#pragma once

#include "models/domain/diagnosis.h"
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

/// A question to the user's own model, and what it said. An empty question is the usual first one.
struct Turn
{
    QString question;
    QString answer;
};

/// The answer to one request for an explanation.
struct Explanation
{
    /// Who wrote `text`.
    enum class Author { Model, Sample };

    /// What only an explanation by the user's own model has.
    struct Own
    {
        QString question;
        QList<Evidence> evidence; ///< What the model was given to cite.
        QList<Turn> earlier;
        QStringList warnings;
    };

    ExplainMode mode = ExplainMode::Explain;
    Author author = Author::Model;
    QString text; ///< Markdown.
    QList<ContextMessage> messages;
    QString source;       ///< The provider that answered, or the model and its host.
    QString statusLine;   ///< The status that came with the answer, for people.
    QString state;        ///< The same as Sandbox::state() would give it.
    QByteArray rawStatus; ///< Masked JSON.
    QDateTime time;       ///< Absent in a saved reply.
    std::optional<Own> own;

    /// Whether the status has changed since, in more than its heartbeats.
    bool isOutOfDate(const Sandbox &sandbox) const { return state != sandbox.state(); }
    /// Says who wrote the text and when. It goes wherever the text goes.
    QString label() const;
    /// The context as the `messages` array of a chat-completions request.
    QByteArray messagesJson() const;
};

using ExplanationPtr = std::shared_ptr<const Explanation>;

} // namespace sandscope
