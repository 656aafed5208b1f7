#pragma once

#include "core/runtime/check/tracked_allocation.h"
#include "core/runtime/recorder/device_backend.h"
#include "core/trace/trace_writer.h"

#include <bitset>

namespace strideview::runtime {

/// Stores what allocations hold, within a budget: a long run keeps less and less of each write.
class ContentWriter {
public:
    explicit ContentWriter(TraceWriter& writer) : m_writer(writer) {}

    /// Adds the writes that bring this part of the allocation up to date.
    void record(const TrackedAllocation& allocation, Region region, bool beforeCall,
                DeviceBackend& backend, Step& step);
    /// Of the bytes that record() would keep of the whole allocation.
    std::uint64_t hashOf(const TrackedAllocation& allocation, DeviceBackend& backend);

    /// Bytes with this mark have values, though they are under suspicion.
    void showAsWritten(ShadowByte mark) { m_shown.set(mark); }
    /// From now on, keep at most this much of a write.
    void restrictTo(std::size_t bytes) { m_allowance = std::min(m_allowance, bytes); }

    static constexpr std::size_t smallAllowance = std::size_t{64} << 10;

private:
    /// Null if a GPU's bytes cannot be read.
    const std::byte* view(const TrackedAllocation& allocation, std::size_t offset,
                          std::size_t bytes, DeviceBackend& backend);
    void store(const TrackedAllocation& allocation, Region region, bool beforeCall,
               DeviceBackend& backend, Step& step);
    void addNeverWritten(const TrackedAllocation& allocation, Region region, bool beforeCall,
                         Step& step) const;
    [[nodiscard]] std::size_t edgeBytes() const { return m_allowance / 16; }

    TraceWriter& m_writer;
    std::size_t m_allowance = std::size_t{16} << 20;
    std::size_t m_examinedBytes = 0;
    std::bitset<256> m_shown{1U << written};
    std::vector<std::byte> m_fetched;
};

} // namespace strideview::runtime
