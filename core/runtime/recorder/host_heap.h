#pragma once

#include "core/trace/ids.h"

#include <unordered_map>

namespace strideview::runtime {

/// The program's own host memory. Addresses are the same in every run and are never used twice, and
/// each allocation has a gap of its own size on both sides, so a stale or stray pointer is
/// recognised.
class HostHeap {
public:
    static constexpr std::size_t leastGapBytes = 64;

    /// Zeroed; 0 if the system has no memory for it.
    Address allocate(std::size_t bytes, std::size_t alignment);
    void release(Address address, std::size_t bytes);

    static bool contains(Address address) { return address - firstAddress < spanBytes; }

private:
    /// Below the simulated device's addresses.
    static constexpr Address firstAddress = Address{16} << 40;
    static constexpr std::size_t spanBytes = std::size_t{16} << 40;
    /// Small allocations share a chunk, which is unmapped when the last of them goes.
    static constexpr std::size_t chunkSize = std::size_t{256} << 10;
    static constexpr std::size_t largestShared = chunkSize / 8;

    Address mapChunks(std::size_t bytes, std::size_t gapBytes);
    void leave(Address chunk);

    Address m_next = firstAddress;
    Address m_chunk = 0;
    Address m_cursor = 0;
    /// For each chunk, its live allocations, and one more while it is being filled.
    std::unordered_map<Address, std::size_t> m_users;
};

} // namespace strideview::runtime
