#pragma once

#include "models/domain/sandbox.h"

namespace sandscope {

enum class Severity { Error, Warning, Info };

/// The wording of one kind of finding. Each provider keeps its own as constants. The three texts
/// are translated when shown, and may hold %1 to %9 and %n.
struct Rule
{
    const char *id = ""; ///< Stable; listed in docs/findings.md. Two wordings may share one.
    Severity severity = Severity::Info;
    const char *title = ""; ///< The symptom alone, the same for every sandbox that shares it.
    const char *text = "";  ///< With no full stop.
    const char *next = "";
    Detail proof = Detail::None;
    bool coversTunnels = false; ///< It stands for every tunnel of the sandbox.
};

/// What one rule concluded about a sandbox.
struct Finding
{
    const Rule *rule = nullptr;
    QStringList arguments;
    int count = -1;  ///< For %n.
    QString quote;   ///< The service's own words, which follow the text.
    QString partKey; ///< The row it is about. Empty for the sandbox itself.

    QString id() const { return QString::fromLatin1(rule->id); }
    Severity severity() const { return rule->severity; }
    Detail proof() const { return rule->proof; }
    QString title() const;
    QString text() const;
    QString next() const;

    bool isAbout(const Part &part) const;
    bool isProblem() const { return severity() != Severity::Info; }

    bool operator==(const Finding &) const = default;
};

/// The stable name in JSON.
QString severityId(Severity severity);

} // namespace sandscope
