#pragma once

#include "app/llm/bundle.h"
#include "app/llm/modelconfig.h"
#include "models/core/clock.h"

namespace sandscope::llm {

struct Answer
{
    QString text;         ///< Markdown.
    QStringList warnings; ///< Why it may be worth less than it seems.
};

/// Asks the server for the names of its models, which runs none of them.
void listModels(const ModelConfig &config, Clock &clock, QObject *context,
                Callback<QStringList> done);

/// Sends the bundle, once. `progress` gets the whole answer so far each time that it changes.
void complete(const ModelConfig &config, const Bundle &bundle, Clock &clock, QObject *context,
              std::function<void(const QString &)> progress, Callback<Answer> done);

} // namespace sandscope::llm
