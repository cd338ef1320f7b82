#include "app/providers/listing.h"

#include "models/core/printable.h"
#include "models/core/text.h"
#include "models/core/tr.h"

#include <QSet>

namespace sandscope {

ItemDecoder::ItemDecoder(QList<SandboxPtr> known)
    : m_known(std::move(known))
{}

Result<SandboxPtr> ItemDecoder::decode(const QByteArray &item, const SandboxDecoder &decoder) const
{
    std::call_once(m_indexed, [this] {
        m_byBytes.reserve(m_known.size());
        for (const SandboxPtr &sandbox : m_known)
            m_byBytes.insert(sandbox->raw, sandbox);
    });
    if (SandboxPtr same = std::as_const(m_byBytes).value(item))
        return same;
    return json::decode(item, decoder).map([&item](Sandbox &&sandbox) -> SandboxPtr {
        if (sandbox.depth == Sandbox::Depth::Whole)
            sandbox.raw = item;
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

Result<Listing> decodeListing(const json::Spans &items, const QList<SandboxPtr> &known,
                              const SandboxDecoder &decoder)
{
    const ItemDecoder itemDecoder(known);
    DecodedItems decoded;
    for (const QByteArrayView item : items)
        decoded.append(itemDecoder.decode(item.toByteArray(), decoder));
    return listingOf(decoded);
}

QString displayName(QString name)
{
    constexpr qsizetype LongestName = 300;
    return oneLine(clipped(std::move(name), LongestName));
}

} // namespace sandscope
