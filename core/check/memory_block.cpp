#include "core/check/memory_block.h"

#include <bit>
#include <cstring>
#include <sys/mman.h>

namespace strideview {

void MemoryBlock::keepMarks() {
    if (!marks) {
        marks = allocateShadow(bytes);
        std::memset(marks.get(), written, bytes);
    }
}

void MemoryBlock::setMarks(std::size_t offset, std::size_t count, Mark mark) {
    if (mark == written && (!marks || count == bytes)) {
        marks.reset();
        return;
    }
    keepMarks();
    std::memset(markAt(offset), mark, count);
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

} // namespace strideview
