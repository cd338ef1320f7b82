#pragma once

#include "models/domain/snapshot.h"

namespace sandscope {

/// News of a watched sandbox.
struct Alert
{
    enum class Kind { Failing, Degraded, Expiring, Ready, Gone };

    Kind kind = Kind::Ready;
    EntryPtr entry; ///< As last seen.

    bool isBreak() const { return kind == Kind::Failing || kind == Kind::Degraded; }
};

/// The news in going from `before`, which is null for a new sandbox, to `after`.
std::optional<Alert> alertFor(const Entry *before, const EntryPtr &after);

/// One message for any number of alerts.
struct Announcement
{
    QString title;
    QString text;
    Alert worst; ///< The one that a click should lead to.
};

/// `alerts` is not empty, and has one for each sandbox.
Announcement announce(QList<Alert> alerts);

} // namespace sandscope
