#pragma once

#include "app/providers/capabilities.h"
#include "models/domain/snapshot.h"

namespace sandscope {

struct DiagnosisRequest
{
    EntryPtr entry;
    Diagnosis::Depth depth = Diagnosis::Depth::Logs;
    Redactor redactor;
    int mostRequests = 1; ///< How many may be out at a time.
    /// What has not come after this long counts as unread.
    std::chrono::milliseconds patience{};
    /// Asks for the sandbox's context. The caller knows whether the organisation has that off.
    std::function<void(QObject *, Callback<Explanation>)> readContext;
};

/// Reads the evidence that a sandbox's findings call for, and works out their cause from it.
class Diagnoser : public Capability
{
public:
    /// The deepest reading that can add to what the status says.
    virtual Diagnosis::Depth usefulDepth(const Entry &entry) const = 0;

    /// It runs no language model, and cannot fail: see Diagnosis::unread.
    virtual void diagnose(const DiagnosisRequest &request, QObject *context,
                          std::function<void(Diagnosis)> done) = 0;
};

} // namespace sandscope
