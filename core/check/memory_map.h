#pragma once

#include "core/check/memory_block.h"

#include <deque>
#include <map>

namespace strideview {

/// The blocks of a running program, by address. Freed ones stay for a while, so that a stale
/// pointer is recognised. A MemoryBlock is reused but never destroyed: a pointer to one stays safe
/// to read, and says for itself which addresses it covers.
class MemoryMap {
public:
    /// Replaces any blocks that it overlaps.
    MemoryBlock& add(MemoryBlock block);
    /// Keeps it as a freed block.
    void retire(MemoryBlock& block, Place place);
    /// Forgets it at once.
    void remove(MemoryBlock& block);

    /// Live or freed.
    [[nodiscard]] MemoryBlock* holding(Address address) const;
    [[nodiscard]] MemoryBlock* liveAt(Address address) const;
    /// The block that holds the address, or that it narrowly misses.
    [[nodiscard]] MemoryBlock* near(Address address) const;
    /// The block that an access means, which indexes from the pointer `base`. It need not hold it.
    [[nodiscard]] MemoryBlock* meantBy(Address address, Address base) const;

    [[nodiscard]] const std::map<Address, MemoryBlock*>& blocks() const { return m_blocks; }

    [[gnu::always_inline]] void noteWrite(MemoryBlock& block, std::size_t offset,
                                          std::size_t bytes) {
        if (block.dirtyEnd == 0) [[unlikely]] {
            addDirty(block, offset);
        }
        block.dirtyBegin = std::min(block.dirtyBegin, offset);
        block.dirtyEnd = std::max(block.dirtyEnd, offset + bytes);
    }
    /// The blocks that were clean and have been written since the last call.
    std::vector<MemoryBlock*> takeDirty();
    /// The recorded blocks that have been removed while live since the last call.
    std::vector<BlockId> takeEnded();

private:
    void addDirty(MemoryBlock& block, std::size_t offset);

    std::map<Address, MemoryBlock*> m_blocks;
    std::deque<MemoryBlock> m_pool;
    std::vector<MemoryBlock*> m_spare;
    std::deque<Address> m_retired;
    std::vector<MemoryBlock*> m_dirty;
    std::vector<BlockId> m_ended;
};

} // namespace strideview
