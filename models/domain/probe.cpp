#include "models/domain/probe.h"

#include "models/core/tr.h"

#include <array>

namespace sandscope {

bool Probe::hasToolFault() const
{
    return outcome == Outcome::NoTools || !missingTools.isEmpty() || !changedTools.isEmpty();
}

QString Probe::summary() const
{
    switch (outcome) {
    case Outcome::Answered: {
        const QString count = Tr::tr("%n tool(s)", nullptr, int(tools.size()));
        if (!missingTools.isEmpty())
            return Tr::tr("%1, %n missing", nullptr, int(missingTools.size())).arg(count);
        return complete ? count : Tr::tr("%1 (incomplete)").arg(count);
    }
    case Outcome::NoTools:
        return Tr::tr("No tools");
    case Outcome::NeedsCredentials:
        return Tr::tr("Needs credentials");
    case Outcome::Unreachable:
        return Tr::tr("Unreachable from here");
    case Outcome::Failed:
        break;
    }
    return Tr::tr("Probe failed");
}

QString Probe::outcomeId() const
{
    static const std::array<QString, 5> ids{"answered", "no-tools", "needs-credentials",
                                            "unreachable", "failed"};
    return ids.at(size_t(outcome));
}

} // namespace sandscope
