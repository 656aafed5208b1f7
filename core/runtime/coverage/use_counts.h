#pragma once

#include "core/base/host_memory.h"
#include "core/runtime/hooks.h"

#include <vector>

namespace strideview::runtime {

/// How often one launch has read and written each granule of an allocation, and which thread wrote
/// it last. A granule is as large as the smallest access, so that no two accesses share one without
/// sharing bytes. Memory is taken page by page, as granules are first counted.
class UseCounts {
public:
    static constexpr std::size_t pageGranules = std::size_t{1} << countsPageBits;

    explicit UseCounts(std::size_t bytes = 0) : m_bytes(bytes) {}

    [[nodiscard]] bool readyFor(std::size_t granuleBytes, bool forStores) const {
        return granuleBytes >= this->granuleBytes() && (forStores ? m_writes : m_reads);
    }
    /// Makes the counts that accesses of this kind need, in granules of at most this size, which is
    /// a power of two. Earlier windows are then invalid. Returns false if there is no memory.
    bool prepare(std::size_t granuleBytes, bool forStores);
    [[nodiscard]] CountsWindow window(bool forStores) {
        return {forStores ? writes() : reads(), writers(), m_usedPages.data(), m_shift};
    }
    /// Adds the counts of other blocks of the launch. Returns false if there is no memory.
    bool merge(UseCounts& other);

    [[nodiscard]] std::size_t granuleBytes() const { return std::size_t{1} << m_shift; }
    [[nodiscard]] std::size_t granules() const { return (m_bytes + granuleBytes() - 1) >> m_shift; }
    /// The memory that the counts would take if every granule were used, and that they take now.
    [[nodiscard]] std::size_t fullBytes() const { return granules() * bytesPerGranule(); }
    [[nodiscard]] std::size_t usedBytes() const;

    /// Each is null if there has been no access of its kind. A writer is a thread's number plus
    /// one.
    [[nodiscard]] std::uint16_t* reads() const {
        return reinterpret_cast<std::uint16_t*>(m_reads.get());
    }
    [[nodiscard]] std::uint16_t* writes() const {
        return reinterpret_cast<std::uint16_t*>(m_writes.get());
    }
    [[nodiscard]] std::uint32_t* writers() const {
        return reinterpret_cast<std::uint32_t*>(m_writers.get());
    }
    /// All counts are 0 in the pages for which this is 0.
    [[nodiscard]] const std::vector<std::uint8_t>& usedPages() const { return m_usedPages; }

private:
    [[nodiscard]] std::size_t bytesPerGranule() const;
    bool split(std::size_t granuleBytes);
    bool allocate(bool forStores);
    /// Adds the counts of `other`, whose granules are at least as large.
    void addFrom(const UseCounts& other);

    std::size_t m_bytes;
    std::uint32_t m_shift = 3;
    HostBytes m_reads;
    HostBytes m_writes;
    HostBytes m_writers;
    std::vector<std::uint8_t> m_usedPages;
};

} // namespace strideview::runtime
