#pragma once

#include "core/trace/ids.h"

#include <unordered_map>

namespace strideview::runtime {

/// The heap from which the program's own host memory comes. Its addresses are the same in every run
/// and are never used twice. Each allocation has a gap of its own size on both sides, so that a
/// stale or stray pointer is recognised.
class HostHeap {
public:
    static constexpr std::size_t leastGapBytes = 64;

    /// Returns the address of zeroed memory, or 0 if the system has no more.
    Address allocate(std::size_t bytes, std::size_t alignment);
    void release(Address address, std::size_t bytes);

    static bool contains(Address address) { return address - firstAddress < spanBytes; }

private:
    /// The heap's addresses end where those of the simulated device start.
    static constexpr Address firstAddress = Address{16} << 40;
    static constexpr std::size_t spanBytes = std::size_t{16} << 40;
    /// Small allocations share a chunk, which is unmapped when the last of them goes.
    static constexpr std::size_t chunkSize = std::size_t{256} << 10;
    static constexpr std::size_t largestShared = chunkSize / 8;

    Address mapChunks(std::size_t bytes, std::size_t gapBytes);
    /// Counts one user of the chunk less, and unmaps the chunk if that was the last.
    void dropUser(Address chunk);

    Address m_next = firstAddress;
    Address m_chunk = 0;
    Address m_cursor = 0;
    /// For each chunk, the number of its live allocations, plus one while new ones are still being
    /// placed in it.
    std::unordered_map<Address, std::size_t> m_users;
};

} // namespace strideview::runtime
