#include "app/services/workspace/heap.h"

#include <QThreadPool>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/resource.h>
#endif

namespace sandscope {

void tuneHeap([[maybe_unused]] HeapUse use)
{
#ifdef __GLIBC__
    // Each thread's heap takes the whole pad, which counts against this limit even when untouched.
    rlimit data{};
    const bool isUnlimited = getrlimit(RLIMIT_DATA, &data) == 0 && data.rlim_cur == RLIM_INFINITY;
    mallopt(M_TOP_PAD, use == HeapUse::Brief && isUnlimited ? 64 << 20 : 256 << 10);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

void trimHeapSoon()
{
#ifdef __GLIBC__
    QThreadPool::globalInstance()->start([] { malloc_trim(0); });
#endif
}

} // namespace sandscope
