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

void TrackedAllocation::setShadow(std::size_t offset, std::size_t count, ShadowByte value) {
    if (value == written && (!shadow || count == bytes)) {
        shadow.reset();
        return;
    }
    keepShadow();
    std::memset(shadowAt(offset), value, count);
}

void TrackedAllocation::dropShadowIfWritten() {
    constexpr std::size_t smallestBytes = std::size_t{16} << 10;
    if (!shadow || bytes < smallestBytes || writtenPrefix == bytes) {
        return;
    }
    const auto firstUnwritten = [this](std::size_t from) {
        constexpr std::uint64_t eightWritten = 0x0101'0101'0101'0101;
        while (from + 8 <= bytes && std::memcmp(shadowAt(from), &eightWritten, 8) == 0) {
            from += 8;
        }
        while (from < bytes && *shadowAt(from) == written) {
            ++from;
        }
        return from;
    };
    const std::size_t known = writtenPrefix;
    writtenPrefix = firstUnwritten(known);
    // A copy may have made bytes of the known prefix never-written again.
    if (writtenPrefix == bytes && (known == 0 || firstUnwritten(0) == bytes)) {
        shadow.reset();
    }
}

HostBytes allocateShadow(std::size_t bytes) {
    HostBytes shadow = tryAllocateShadow(bytes);
    if (!shadow) {
        throw std::bad_alloc();
    }
    return shadow;
}

HostBytes tryAllocateShadow(std::size_t bytes) {
    HostBytes shadow = allocateZeroed(bytes);
    // With small pages, their faults take longer than the checks.
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    if (shadow && bytes >= 2 * hugePage) {
        const std::size_t skipped = -std::bit_cast<std::uintptr_t>(shadow.get()) % hugePage;
        madvise(shadow.get() + skipped, (bytes - skipped) / hugePage * hugePage, MADV_HUGEPAGE);
    }
    return shadow;
}

} // namespace strideview::runtime
