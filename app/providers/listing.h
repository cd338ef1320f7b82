#pragma once

#include "app/json/split.h"
#include "app/json/value.h"
#include "models/core/printable.h"
#include "models/domain/sandbox.h"

#include <mutex>

namespace sandscope {

/// The sandboxes in one reply.
struct Listing
{
    QList<SandboxPtr> sandboxes;
    QStringList warnings; ///< One for each item that could not be read.
    /// How far the service's clock is ahead of ours.
    std::chrono::milliseconds clockOffset{};
};

using SandboxDecoder = std::function<Result<Sandbox>(json::Value)>;
using DecodedItems = QList<Result<SandboxPtr>>;

/// Decodes the items of one list, from any number of threads.
class ItemDecoder
{
public:
    explicit ItemDecoder(QList<SandboxPtr> known);

    /// A known sandbox with the same bytes is not decoded again.
    Result<SandboxPtr> decode(const QByteArray &item, const SandboxDecoder &decoder) const;

private:
    QList<SandboxPtr> m_known;
    /// Hashing every byte is work for the first thread that decodes, not for the one that asks.
    mutable std::once_flag m_indexed;
    mutable QHash<QByteArrayView, SandboxPtr> m_byBytes;
};

/// It is an error only when there are items and none could be read, which must not pass for an
/// empty list.
Result<Listing> listingOf(const DecodedItems &items);

/// Both steps at once, for a list that is all there.
Result<Listing> decodeListing(const json::Spans &items, const QList<SandboxPtr> &known,
                              const SandboxDecoder &decoder);

/// A name from a reply, made fit for a row: one printable line of bounded length.
QString displayName(QString name);

} // namespace sandscope
