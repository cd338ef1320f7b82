#pragma once

#include "models/core/async.h"
#include "models/core/clock.h"

namespace sandscope::gui {

/// A secret is marked for clipboard managers to ignore, and is taken back after a while or at exit,
/// unless something else has been copied since.
class Clipboard
{
public:
    static constexpr std::chrono::seconds SecretLifetime{60};

    explicit Clipboard(Clock &clock);
    ~Clipboard();
    Q_DISABLE_COPY_MOVE(Clipboard)

    void copy(const QString &text, bool isSecret);

private:
    void takeSecretBack();

    Clock &m_clock;
    QString m_secret;
    Scope m_timer;
};

} // namespace sandscope::gui
