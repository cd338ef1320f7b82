#include "app/providers/listing.h"

#include "models/domain/text.h"
#include "models/domain/tr.h"

#include <QSet>

#include <atomic>
#include <future>

namespace sandscope {

Result<SandboxPtr> decodeSandbox(QByteArrayView item, const SandboxDecoder &decoder)
{
    return json::decode(item, decoder).map([item](Sandbox &&sandbox) -> SandboxPtr {
        sandbox.raw = item.toByteArray();
        sandbox.parts.squeeze();
        sandbox.endpoints.squeeze();
        sandbox.secrets.squeeze();
        assignPartKeys(sandbox.parts);
        return std::make_shared<const Sandbox>(std::move(sandbox));
    });
}

Result<Listing> decodeListing(const json::Spans &items, const QList<SandboxPtr> &known,
                              const SandboxDecoder &decoder)
{
    QHash<QByteArrayView, SandboxPtr> byBytes;
    byBytes.reserve(known.size());
    for (const SandboxPtr &sandbox : known)
        byBytes.insert(sandbox->raw, sandbox);

    std::vector<Result<SandboxPtr>> decoded(size_t(items.size()));
    // A thread takes one batch at a time, so that a core which is busy elsewhere does less.
    constexpr qsizetype Batch = 50;
    std::atomic<qsizetype> taken = 0;
    const auto decodeBatches = [&] {
        for (qsizetype from = 0; (from = taken.fetch_add(Batch)) < items.size();) {
            for (qsizetype i = from; i < std::min(from + Batch, items.size()); ++i) {
                const SandboxPtr same = std::as_const(byBytes).value(items.at(i));
                decoded[size_t(i)] = same ? same : decodeSandbox(items.at(i), decoder);
            }
        }
    };
    // The user is waiting for a first list, and nothing in it can be skipped.
    const bool isWorthAThread = known.isEmpty() && items.size() >= 4 * Batch;
    const std::future<void> helper =
        isWorthAThread ? std::async(std::launch::async, decodeBatches) : std::future<void>();
    decodeBatches();
    if (helper.valid())
        helper.wait();

    Listing listing;
    QSet<QString> ids;
    ids.reserve(items.size());
    for (qsizetype i = 0; i < items.size(); ++i) {
        const Result<SandboxPtr> &sandbox = decoded.at(size_t(i));
        if (sandbox && !ids.contains((*sandbox)->id)) {
            ids.insert((*sandbox)->id);
            listing.sandboxes.append(*sandbox);
            continue;
        }
        if (!sandbox && items.size() == 1) {
            return failure(
                sandbox.error().kind,
                Tr::tr("The reply holds no readable sandbox. %1").arg(sandbox.error().cause));
        }
        const QString why =
            sandbox ? Tr::tr("It repeats %1.").arg((*sandbox)->name) : sandbox.error().cause;
        listing.warnings << Tr::tr("Item %1 of %2 was skipped. %3")
                                .arg(QString::number(i + 1), QString::number(items.size()), why);
    }
    if (listing.sandboxes.isEmpty() && !items.isEmpty()) {
        return failure(Error::Kind::Malformed,
                       Tr::tr("No item of the list has the shape of a sandbox. %1")
                           .arg(listing.warnings.first()));
    }
    return listing;
}

QString displayName(const QString &name)
{
    constexpr qsizetype LongestName = 300;
    return oneLine(clipped(name, LongestName));
}

} // namespace sandscope
