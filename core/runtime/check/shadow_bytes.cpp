#include "core/runtime/check/shadow_bytes.h"

#include <bit>
#include <cstring>
#include <sys/mman.h>

namespace strideview::runtime {

ShadowBytes::ShadowBytes(std::size_t count) : m_bytes(allocateShadow(count)), m_count(count) {}

std::size_t ShadowBytes::firstUnwritten(std::size_t from) const {
    constexpr std::uint64_t eightWritten = 0x0101'0101'0101'0101;
    while (from + 8 <= m_count && std::memcmp(at(from), &eightWritten, 8) == 0) {
        from += 8;
    }
    while (from < m_count && *at(from) == written) {
        ++from;
    }
    return from;
}

void ShadowBytes::resetIfAllWritten() {
    constexpr std::size_t fewestBytes = std::size_t{16} << 10;
    if (m_count < fewestBytes || m_writtenPrefix == m_count) {
        return;
    }
    const std::size_t known = m_writtenPrefix;
    m_writtenPrefix = firstUnwritten(known);
    // A copy may have made bytes of the known prefix never-written again.
    if (m_writtenPrefix == m_count && (known == 0 || firstUnwritten(0) == m_count)) {
        reset();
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
