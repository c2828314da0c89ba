#include "compiler/base/memory.h"

#include <array>
#include <atomic>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace ssf {

namespace {

std::atomic<bool> is_preferred = false;

}  // namespace

void prefer_large_pages() {
    is_preferred = true;
    follow_page_preference();
}

void follow_page_preference() {
    if (!is_preferred) return;
#ifdef __GLIBC__
    // Blocks under the threshold come from the heap, which keeps their room when they are freed, and the advice too.
    constexpr int kThreshold = 32 << 20;
    constexpr std::size_t kBlock = 30 << 20;
    if (mallopt(M_MMAP_THRESHOLD, kThreshold) == 0 || mallopt(M_TRIM_THRESHOLD, -1) == 0) return;
    const auto page = static_cast<std::size_t>(getpagesize());
    std::array<char*, 4> blocks{};
    for (char*& block : blocks) {
        block = static_cast<char*>(std::aligned_alloc(page, kBlock));
        if (block != nullptr) madvise(block, kBlock, MADV_HUGEPAGE);
    }
    for (char* block : blocks) std::free(block);
#endif
}

}  // namespace ssf
