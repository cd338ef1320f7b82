#pragma once

#include "app/json/split.h"
#include "app/json/value.h"
#include "models/domain/sandbox.h"

namespace sandscope {

/// The sandboxes in one reply.
struct Listing
{
    QList<SandboxPtr> sandboxes;
    QStringList warnings; ///< One for each item that could not be read.
    /// How far the service's clock is ahead of ours.
    std::chrono::milliseconds clockOffset{};
};

/// May be called from two threads at once.
using SandboxDecoder = std::function<Result<Sandbox>(json::Value)>;

Result<SandboxPtr> decodeSandbox(QByteArrayView item, const SandboxDecoder &decoder);

/// Decodes each item, or takes it from `known` where the bytes are the same. It is an error only
/// when there are items and none can be read, which must not pass for an empty list.
Result<Listing> decodeListing(const json::Spans &items, const QList<SandboxPtr> &known,
                              const SandboxDecoder &decoder);

/// A name from a reply, made fit for a row: one printable line of bounded length.
QString displayName(const QString &name);

} // namespace sandscope
