#include "app/providers/listreader.h"

#include "models/core/async.h"

namespace sandscope {

ListReader::ListReader(const QList<SandboxPtr> &known, QObject *parent)
    : QObject(parent)
    , m_items(std::make_shared<const ItemDecoder>(known))
{}

void ListReader::add(const QByteArray &piece, const SandboxDecoder &decoder)
{
    if (QByteArrayList items = m_splitter.add(piece); !items.isEmpty())
        decode(std::move(items), decoder);
}

void ListReader::finish(const SandboxDecoder &decoder, Callback<Listing> done)
{
    Result<QByteArrayList> rest = m_splitter.finish();
    if (!rest) {
        post(this, [done = std::move(done), error = rest.error()] { done(failure(error)); });
        return;
    }
    m_done = std::move(done);
    decode(std::move(*rest), decoder);
}

void ListReader::decode(QByteArrayList items, const SandboxDecoder &decoder)
{
    const auto work = [itemDecoder = m_items, items = std::move(items), decoder] {
        DecodedItems decoded;
        decoded.reserve(items.size());
        for (const QByteArray &item : items)
            decoded.append(itemDecoder->decode(item, decoder));
        return decoded;
    };
    const qsizetype position = m_batches.size();
    m_batches.emplaceBack();
    ++m_unfinished;
    computeInBackground<DecodedItems>(this, work, [this, position](DecodedItems decoded) {
        m_batches[position] = std::move(decoded);
        --m_unfinished;
        concludeIfIdle();
    });
}

void ListReader::concludeIfIdle()
{
    if (!m_done || m_unfinished > 0)
        return;
    const auto work = [batches = std::exchange(m_batches, {})] {
        DecodedItems items;
        for (const DecodedItems &batch : batches)
            items += batch;
        return listingOf(items);
    };
    computeInBackground<Result<Listing>>(this, work, std::exchange(m_done, {}));
}

} // namespace sandscope
