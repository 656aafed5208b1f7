#include "core/runtime/recorder/host_heap.h"

#include "core/base/sizes.h"

#include <algorithm>
#include <bit>
#include <sys/mman.h>

namespace strideview::runtime {

Address HostHeap::mapChunks(std::size_t bytes, std::size_t gapBytes) {
    const std::size_t size = roundUp(bytes, chunkSize);
    const Address start = m_next + roundUp(gapBytes, chunkSize);
    if (size > spanBytes / 4 || !contains(start + size) ||
        mmap(std::bit_cast<void*>(start), size, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) == MAP_FAILED) {
        return 0;
    }
    m_next = start + size + roundUp(gapBytes, chunkSize);
    return start;
}

Address HostHeap::allocate(std::size_t bytes, std::size_t alignment) {
    if (bytes > largestShared) {
        const Address address = mapChunks(bytes, bytes);
        madvise(std::bit_cast<void*>(address), bytes, MADV_HUGEPAGE);
        return address;
    }
    const std::size_t gap = std::max(bytes, leastGapBytes);
    alignment = std::min(alignment, largestShared);
    if (m_chunk == 0 || roundUp(m_cursor + gap, alignment) + bytes + gap > m_chunk + chunkSize) {
        const Address chunk = mapChunks(chunkSize, 0);
        if (chunk == 0) {
            return 0;
        }
        if (m_chunk != 0) {
            dropUser(m_chunk);
        }
        m_chunk = m_cursor = chunk;
        m_users[chunk] = 1;
    }
    const Address address = roundUp(m_cursor + gap, alignment);
    m_cursor = address + bytes + gap;
    ++m_users[m_chunk];
    return address;
}

void HostHeap::release(Address address, std::size_t bytes) {
    if (bytes > largestShared) {
        munmap(std::bit_cast<void*>(address), roundUp(bytes, chunkSize));
    } else {
        dropUser(address / chunkSize * chunkSize);
    }
}

void HostHeap::dropUser(Address chunk) {
    if (--m_users[chunk] == 0) {
        m_users.erase(chunk);
        munmap(std::bit_cast<void*>(chunk), chunkSize);
    }
}

} // namespace strideview::runtime
