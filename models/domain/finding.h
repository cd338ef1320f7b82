#pragma once

#include "models/domain/sandbox.h"

namespace sandscope {

enum class Severity { Error, Warning, Info };

/// What one rule concluded about a sandbox.
struct Finding
{
    /// Where the proof is.
    enum class Evidence { None, Logs, Jobs, Tests, Mesh, Probe, Changes };

    QString id; ///< Stable; listed in docs/findings.md.
    Severity severity = Severity::Info;
    QString title; ///< The cause alone, the same for every sandbox that shares it.
    QString text;
    QString next;
    QString partKey; ///< The row it is about. Empty for the sandbox itself.
    Evidence evidence = Evidence::None;
    bool coversTunnels = false; ///< It stands for every tunnel of the sandbox.

    bool isAbout(const Part &part) const
    {
        return partKey == part.key || (coversTunnels && part.hasTunnel());
    }
    bool isProblem() const { return severity != Severity::Info; }

    bool operator==(const Finding &) const = default;
};

/// The stable name in JSON.
inline QString severityId(Severity severity)
{
    if (severity == Severity::Error)
        return QStringLiteral("error");
    return severity == Severity::Warning ? QStringLiteral("warning") : QStringLiteral("info");
}

} // namespace sandscope
