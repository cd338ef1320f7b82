#include "app/net/heap.h"

#include <QThreadPool>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sandscope {

void tuneHeap()
{
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, 64 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

void trimHeapSoon()
{
#ifdef __GLIBC__
    QThreadPool::globalInstance()->start([] {
        // The first list is in, and from now on a heap would keep as many freed pages as its pad.
        mallopt(M_TOP_PAD, 256 << 10);
        malloc_trim(0);
    });
#endif
}

} // namespace sandscope
