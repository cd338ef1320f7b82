#pragma once

#include "models/domain/sheet.h"
#include "models/domain/snapshot.h"

namespace sandscope {

/// What only its provider knows about a sandbox, and what that means. It never changes, and is
/// used from several threads.
class SandboxFacts
{
public:
    SandboxFacts() = default;
    virtual ~SandboxFacts() = default;
    Q_DISABLE_COPY_MOVE(SandboxFacts)

    /// Sets the entry's health, status and findings, the last in the order of their rank. `now` is
    /// the service's time. Where it is absent, the rules that need it must be skipped.
    virtual void assess(Entry &entry, const QDateTime &now) const = 0;

    /// What an assessed entry shows of its cause, with nothing more read.
    virtual Diagnosis diagnose(const Entry &entry) const = 0;

    /// The facts about the whole sandbox, for the window, the terminal and reports.
    virtual Sheet describe(const Subject &subject, const DescribeOptions &options) const = 0;

    /// See Sandbox::rawText(). Only the provider knows the secret places of its replies.
    virtual QString rawText(const QByteArray &raw, const Redactor &redactor) const = 0;

    /// See Sandbox::state().
    virtual QString state(const Sandbox &sandbox) const = 0;
};

} // namespace sandscope
