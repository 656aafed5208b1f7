#pragma once

#include "core/runtime/check/tracked_allocation.h"
#include "core/runtime/recorder/device_backend.h"
#include "core/trace/trace_writer.h"

#include <bitset>

namespace strideview::runtime {

/// Stores the contents of allocations in the trace. To keep a long run's trace small, it keeps less
/// of each write as the run goes on.
class ContentWriter {
public:
    explicit ContentWriter(TraceWriter& writer) : m_writer(writer) {}

    /// Adds writes to the step that give the current contents of this region of the allocation.
    /// `beforeCall` says that they happened before the step's call, and not through it.
    void record(const TrackedAllocation& allocation, Region region, bool beforeCall,
                DeviceBackend& backend, Step& step);
    /// Adds writes to the step that give what the allocation held when it had just been made.
    void recordFirst(const TrackedAllocation& allocation, const FirstContents& first, Step& step);
    /// Hashes the allocation's contents, as far as the limit on one write, so that a change can be
    /// noticed where no hook sees the writes.
    std::uint64_t hashOf(const TrackedAllocation& allocation, DeviceBackend& backend);

    /// Has the bytes with this shadow value drawn as written. It is for a suspicion about bytes
    /// that hold older values.
    void showAsWritten(ShadowByte state) { m_shown.set(state); }
    /// Lowers the number of bytes that are kept of one write. Only the ends of a larger one are
    /// kept.
    void restrictTo(std::size_t bytes) { m_allowance = std::min(m_allowance, bytes); }

    static constexpr std::size_t smallAllowance = std::size_t{64} << 10;

private:
    /// Returns the bytes, after fetching them if they are on a real GPU. Returns null if that
    /// fails.
    const std::byte* view(const TrackedAllocation& allocation, std::size_t offset,
                          std::size_t bytes, DeviceBackend& backend);
    void store(const TrackedAllocation& allocation, Region region, bool beforeCall,
               DeviceBackend& backend, Step& step);
    /// Adds writes to the step that say which parts of the region have never been written.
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
