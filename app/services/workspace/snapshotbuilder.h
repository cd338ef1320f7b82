#pragma once

#include "app/providers/listing.h"
#include "models/domain/snapshot.h"

namespace sandscope {

/// All that a list's entries are worked out from. The maps are by the id of the sandbox.
struct SnapshotInput
{
    SourcePtr source;
    Listing listing;
    QDateTime listed; ///< When the listing came, by our clock.
    QDateTime now;
    QList<EntryPtr> previous;
    QHash<QString, SandboxPtr> fetched; ///< What a get said.
    QHash<QString, Probes> probes;
    QHash<QString, EntryPtr> diagnosed; ///< Each as it was when its evidence was read.
};

struct Assessed
{
    QList<EntryPtr> entries; ///< One that has not changed is the same object as before.
    FieldsInUse fieldsInUse;
};

/// A pure function, which runs off the GUI thread.
Assessed assessListing(const SnapshotInput &input);

/// Whether what was read about a sandbox as it `was` still explains it as it `is`.
bool isSameTrouble(const Entry &was, const Entry &is);

/// A hash, because an id may be a credential, and keys end up in notices and on disk.
QString entryKey(const Source &source, const QString &sandboxId);

} // namespace sandscope
