#include "app/providers/listing.h"

#include "models/domain/text.h"
#include "models/domain/tr.h"

#include <QSet>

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
    const auto decodeRange = [&](qsizetype from, qsizetype to) {
        for (qsizetype i = from; i < to; ++i) {
            const SandboxPtr same = std::as_const(byBytes).value(items.at(i));
            decoded[size_t(i)] = same ? same : decodeSandbox(items.at(i), decoder);
        }
    };
    // The user is waiting for a first list, and nothing in it can be skipped.
    constexpr qsizetype WorthAThread = 200;
    const qsizetype half = known.isEmpty() && items.size() >= WorthAThread ? items.size() / 2 : 0;
    const std::future<void> firstHalf =
        half > 0 ? std::async(std::launch::async, decodeRange, 0, half) : std::future<void>();
    decodeRange(half, items.size());
    if (firstHalf.valid())
        firstHalf.wait();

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
