#include "models/domain/assessment.h"

#include "models/core/text.h"
#include "models/core/times.h"
#include "models/core/tr.h"
#include "models/domain/rules.h"

namespace sandscope {
namespace {

/// Two alike can be chance.
constexpr int SharedFrom = 3;

void addSharedReasons(QList<Entry> &entries)
{
    QHash<std::pair<QString, QString>, QList<Entry *>> byClusterAndReason;
    for (Entry &entry : entries) {
        const Sandbox &sandbox = *entry.sandbox;
        if (sandbox.readiness && !sandbox.readiness->ready && entry.isProblem()
            && !sandbox.readiness->reason.isEmpty() && !sandbox.cluster.isEmpty())
            byClusterAndReason[{sandbox.cluster, sandbox.readiness->reason}].append(&entry);
    }
    for (const QList<Entry *> &alike : std::as_const(byClusterAndReason)) {
        if (alike.size() < SharedFrom)
            continue;
        const Finding finding{
            .id = "shared-reason",
            .title = Tr::tr("Shared reason"),
            .text = Tr::tr("%1 on cluster %2 share this reason.")
                        .arg(sandboxCount(alike.size()), alike.first()->sandbox->cluster),
            .next = Tr::tr("Look for a cause in the cluster before looking at each sandbox.")};
        for (Entry *entry : alike)
            entry->findings.append(finding);
    }
}

void addSharedServerErrors(QList<Entry> &entries)
{
    struct Share
    {
        int total = 0;
        QList<std::pair<Entry *, QString>> failing;
    };
    QMap<QString, Share> byName;
    for (Entry &entry : entries) {
        if (entry.sandbox->kind == Sandbox::Kind::Workloads)
            continue;
        for (const Part &part : entry.sandbox->parts) {
            Share &share = byName[part.name];
            ++share.total;
            if (rules::leaseHealth(part.server().status) == Health::Failed)
                share.failing.append({&entry, part.key});
        }
    }
    for (auto share = byName.cbegin(); share != byName.cend(); ++share) {
        if (share->failing.size() < SharedFrom)
            continue;
        Finding finding{.id = "shared-server-error",
                        .title = Tr::tr("Shared server error"),
                        .text = Tr::tr("%1 is in error in %2 of %3.")
                                    .arg(share.key(), QString::number(share->failing.size()),
                                         sandboxCount(share->total)),
                        .next = Tr::tr("Suspect this type of server before this machine.")};
        for (const auto &[entry, partKey] : share->failing) {
            finding.partKey = partKey;
            entry->findings.append(finding);
        }
    }
}

} // namespace

void assess(Entry &entry, const QDateTime &now)
{
    entry.findings.clear();
    if (entry.sandbox->kind == Sandbox::Kind::Workloads)
        rules::assessReadiness(entry, now);
    else
        rules::assessLease(entry, now);
    // The rules run in the order of rank, which then holds within each severity.
    if (entry.findings.size() > 1)
        std::ranges::stable_sort(entry.findings, {}, &Finding::severity);
}

void addFleetFindings(QList<Entry> &entries)
{
    addSharedReasons(entries);
    addSharedServerErrors(entries);
}

bool isExpiring(const Sandbox &sandbox, const QDateTime &now)
{
    const QDateTime expires = sandbox.expires();
    return now.isValid() && expires.isValid() && elapsed(now, expires) < ExpiringWithin;
}

} // namespace sandscope
