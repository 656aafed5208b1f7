#pragma once

#include "core/runtime/check/tracked_allocation.h"

#include <deque>
#include <map>

namespace strideview::runtime {

/// The allocations of a running program, by address. Freed ones stay for a while, so that a stale
/// pointer is recognised. A TrackedAllocation is reused but never destroyed: a pointer to one stays
/// safe to read, and says for itself which addresses it covers.
class MemoryMap {
public:
    /// Replaces any allocations that it overlaps.
    TrackedAllocation& add(TrackedAllocation allocation);
    /// Keeps it as a freed allocation.
    void retire(TrackedAllocation& allocation, Place place);
    /// Forgets it at once.
    void remove(TrackedAllocation& allocation);

    /// Live or freed.
    [[nodiscard]] TrackedAllocation* holding(Address address) const;
    [[nodiscard]] TrackedAllocation* liveAt(Address address) const;
    /// The allocation that holds the address, or that it narrowly misses.
    [[nodiscard]] TrackedAllocation* near(Address address) const;
    /// The allocation that an access means, which indexes from the pointer `base`. It need not hold
    /// it.
    [[nodiscard]] TrackedAllocation* meantBy(Address address, Address base) const;

    [[nodiscard]] const std::map<Address, TrackedAllocation*>& allocations() const {
        return m_allocations;
    }

    [[gnu::always_inline]] void noteWrite(TrackedAllocation& allocation, std::size_t offset,
                                          std::size_t bytes) {
        if (allocation.dirtyEnd == 0) [[unlikely]] {
            addDirty(allocation, offset);
        }
        allocation.dirtyBegin = std::min(allocation.dirtyBegin, offset);
        allocation.dirtyEnd = std::max(allocation.dirtyEnd, offset + bytes);
    }
    /// The allocations that were clean and have been written since the last call.
    std::vector<TrackedAllocation*> takeDirty();
    /// The recorded allocations that have been removed while live since the last call.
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
