#include "app/net/ssereader.h"

using namespace sandscope;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    const QByteArrayView bytes(data, qsizetype(size));
    SseReader whole;
    const QList<SseEvent> expected = whole.feed(bytes);

    SseReader piecewise;
    QList<SseEvent> events;
    for (QByteArrayView rest = bytes; !rest.isEmpty();) {
        const qsizetype length = std::min<qsizetype>(1 + uchar(rest.front()) % 7, rest.size());
        events += piecewise.feed(rest.first(length));
        rest = rest.sliced(length);
    }
    if (events != expected || piecewise.lastEventId() != whole.lastEventId()
        || piecewise.retry() != whole.retry())
        qFatal("The events depend on how the bytes are split");
    return 0;
}
