#include "models/domain/fieldsinuse.h"

namespace sandscope {

void FieldsInUse::add(const Sandbox &sandbox)
{
    for (const Part &part : sandbox.parts) {
        if (!partKinds.contains(part.kind))
            partKinds.append(part.kind);
        hasTags = hasTags || !part.server().tags.isEmpty();
    }
    for (const Pair &label : sandbox.labels)
        labelKeys.insert(label.name);
    hasCluster = hasCluster || !sandbox.cluster.isEmpty();
    hasBenchmark = hasBenchmark || !sandbox.benchmark.isEmpty();
    hasCreated = hasCreated || sandbox.since().isValid();
    hasExpiry = hasExpiry || sandbox.expires.isValid();
}

} // namespace sandscope
