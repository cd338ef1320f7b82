#include "app/providers/listing.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/tr.h"

#include <QSet>
#include <QThreadPool>
#include <QtConcurrentMap>

#include <algorithm>

namespace sandscope {
namespace {

constexpr qsizetype MostWarnings = 20;

using DecodedItems = QList<Result<SandboxPtr>>;

Result<SandboxPtr> decodeItem(QByteArrayView item, const SandboxDecoder &decoder)
{
    return json::decode(item, decoder).map([item](Sandbox &&sandbox) -> SandboxPtr {
        sandbox.raw = item.toByteArray();
        sandbox.parts.squeeze();
        assignPartKeys(sandbox.parts);
        return std::make_shared<const Sandbox>(std::move(sandbox));
    });
}

Result<Listing> listingOf(const DecodedItems &items)
{
    Listing listing;
    QSet<QString> ids;
    ids.reserve(items.size());
    listing.sandboxes.reserve(items.size());
    for (qsizetype i = 0; i < items.size(); ++i) {
        const Result<SandboxPtr> &sandbox = items.at(i);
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
        if (listing.warnings.size() == MostWarnings)
            continue;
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
    if (const qsizetype more = items.size() - listing.sandboxes.size() - MostWarnings; more > 0)
        listing.warnings << Tr::tr("%n more item(s) (was|were) skipped.", nullptr, int(more));
    return listing;
}

} // namespace

Result<Listing> decodeListing(const json::Spans &items, const QList<SandboxPtr> &known,
                              const SandboxDecoder &decoder)
{
    if (items.size() > json::MostItems)
        return failure(json::tooManyItems());
    QHash<QByteArrayView, SandboxPtr> byBytes;
    byBytes.reserve(known.size());
    for (const SandboxPtr &sandbox : known)
        byBytes.insert(sandbox->raw, sandbox);
    const auto decode = [&](QByteArrayView item) {
        const SandboxPtr same = std::as_const(byBytes).value(item);
        return same ? same : decodeItem(item, decoder);
    };
    constexpr qsizetype WorthThreads = 500;
    if (items.size() >= WorthThreads) {
        // Not the global pool: this runs on one of its threads, and all of them may be waiting.
        QThreadPool pool;
        return listingOf(QtConcurrent::blockingMapped<DecodedItems>(&pool, items, decode));
    }
    DecodedItems decoded;
    std::ranges::transform(items, std::back_inserter(decoded), decode);
    return listingOf(decoded);
}

QString displayName(QString name)
{
    constexpr qsizetype LongestName = 300;
    return oneLine(clipped(std::move(name), LongestName));
}

} // namespace sandscope
