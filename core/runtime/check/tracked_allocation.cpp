#include "core/runtime/check/tracked_allocation.h"

#include <bit>
#include <cstring>
#include <sys/mman.h>

namespace strideview::runtime {

void TrackedAllocation::keepShadow() {
    if (!shadow) {
        shadow = allocateShadow(bytes);
        std::memset(shadow.get(), written, bytes);
    }
}

void TrackedAllocation::setShadow(std::size_t offset, std::size_t count, ShadowByte mark) {
    if (mark == written && (!shadow || count == bytes)) {
        shadow.reset();
        return;
    }
    keepShadow();
    std::memset(shadowAt(offset), mark, count);
}

HostBytes allocateShadow(std::size_t bytes) {
    HostBytes shadow = allocateZeroed(bytes);
    if (!shadow) {
        throw std::bad_alloc();
    }
    // With small pages, their faults take longer than the checks.
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    if (bytes >= 4 * hugePage) {
        const std::size_t skipped = -std::bit_cast<std::uintptr_t>(shadow.get()) % hugePage;
        madvise(shadow.get() + skipped, (bytes - skipped) / hugePage * hugePage, MADV_HUGEPAGE);
    }
    return shadow;
}

} // namespace strideview::runtime
