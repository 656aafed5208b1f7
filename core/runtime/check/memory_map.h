#pragma once

#include "core/runtime/check/tracked_allocation.h"

#include <deque>
#include <map>

namespace strideview::runtime {

/// The allocations of a running program, sorted by address. Freed ones are kept for a while, so
/// that a stale pointer is recognised.
///
/// A TrackedAllocation object may be reused for another allocation but is never destroyed. A
/// pointer to one is therefore always safe to read, but whoever keeps it must check that it still
/// covers the address in question.
class MemoryMap {
public:
    /// Adds an allocation, and removes any older ones that it overlaps.
    TrackedAllocation& add(TrackedAllocation allocation);
    /// Records that the allocation was freed at this place. It stays in the map as a freed one.
    void retire(TrackedAllocation& allocation, Place place);
    /// Takes the allocation out of the map at once, without remembering it as freed.
    void remove(TrackedAllocation& allocation);

    /// Returns the allocation, live or freed, that holds the address, or null if there is none.
    [[nodiscard]] TrackedAllocation* holding(Address address) const;
    [[nodiscard]] TrackedAllocation* liveAt(Address address) const;
    /// Returns the allocation that holds the address or that it narrowly misses, or null.
    [[nodiscard]] TrackedAllocation* near(Address address) const;
    /// Returns the allocation that the program meant when it computed `address` by indexing from
    /// the pointer `base`. The address may lie outside that allocation.
    [[nodiscard]] TrackedAllocation* meantBy(Address address, Address base) const;

    [[nodiscard]] const std::map<Address, TrackedAllocation*>& allocations() const {
        return m_allocations;
    }

    /// Widens the range of the allocation that has changed since it was last recorded in the trace.
    [[gnu::always_inline]] void noteWrite(TrackedAllocation& allocation, std::size_t offset,
                                          std::size_t bytes) {
        if (allocation.dirty.end == 0) [[unlikely]] {
            addDirty(allocation, offset);
        }
        allocation.dirty.begin = std::min(allocation.dirty.begin, offset);
        allocation.dirty.end = std::max(allocation.dirty.end, offset + bytes);
    }
    /// Returns the allocations that have had their first unrecorded write since the last call.
    std::vector<TrackedAllocation*> takeDirty();
    /// Returns the trace's ids of the live allocations that have been removed since the last call.
    std::vector<BlockId> takeEnded();

private:
    void addDirty(TrackedAllocation& allocation, std::size_t offset);

    std::map<Address, TrackedAllocation*> m_allocations;
    std::deque<TrackedAllocation> m_pool;
    std::vector<TrackedAllocation*> m_spare;
    std::deque<Address> m_retired;
    std::vector<TrackedAllocation*> m_dirty;
    std::vector<BlockId> m_ended;
};

} // namespace strideview::runtime
