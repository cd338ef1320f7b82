#pragma once

// Advice to glibc's allocator. Elsewhere these do nothing.
namespace sandscope {

/// By default a worker's heap grows by a system call for each page, and keeps the buffers of large
/// replies.
void tuneHeap();

/// Returns free pages to the system, from a pool thread. A poll leaves many, spread over the heaps
/// of several threads.
void trimHeapSoon();

} // namespace sandscope
