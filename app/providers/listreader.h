#pragma once

#include "app/providers/listing.h"

#include <QObject>

namespace sandscope {

/// Reads a JSON array of sandboxes while it arrives: pool threads decode one piece as the next
/// comes in. It ends with its parent.
class ListReader final : public QObject
{
    Q_OBJECT

public:
    ListReader(const QList<SandboxPtr> &known, QObject *parent);

    /// `decoder` is called from several threads at once.
    void add(const QByteArray &piece, const SandboxDecoder &decoder);
    /// After the last piece. It calls `done` when every item has been decoded.
    void finish(const SandboxDecoder &decoder, Callback<Listing> done);

private:
    void decode(QByteArrayList items, const SandboxDecoder &decoder);
    void concludeIfIdle();

    json::ArraySplitter m_splitter;
    std::shared_ptr<const ItemDecoder> m_items;
    QList<DecodedItems> m_batches; ///< In the order of the list.
    qsizetype m_unfinished = 0;
    Callback<Listing> m_done;
};

} // namespace sandscope
