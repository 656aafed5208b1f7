#pragma once

#include "core/runtime/check/memory_map.h"
#include "core/runtime/check/stream_order.h"

namespace strideview::runtime {

/// The simulator does queued work at once. This remembers which of it a real host would still have
/// to wait for, in the allocations that the host can access, and keeps those closed to it
/// meanwhile.
class PendingWork {
public:
    struct Entry {
        StreamOrder::Work work;
        std::string name;
        Place place;
        /// A copy's bytes.
        Region region{};
        bool writes = false;
        /// A kernel's bytes are those whose race stamps have a tick in this range.
        std::uint32_t firstTick = 0;
        std::uint32_t lastTick = 0;
    };

    struct Clash {
        const Entry* entry;
        bool writes;
    };

    PendingWork(MemoryMap& memory, const StreamOrder& streams)
        : m_memory(memory), m_streams(streams) {}

    void add(TrackedAllocation& allocation, Entry entry);
    /// Forgets what the host has waited for.
    void settle();
    /// Work that writes these bytes, or that reads them if the host writes.
    [[nodiscard]] std::optional<Clash> clashWith(const TrackedAllocation& allocation,
                                                 std::size_t offset, std::size_t bytes,
                                                 bool hostWrites) const;

private:
    MemoryMap& m_memory;
    const StreamOrder& m_streams;
    std::map<Address, std::deque<Entry>> m_entries;
};

} // namespace strideview::runtime
