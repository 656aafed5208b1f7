#pragma once

#include "core/trace/ids.h"

#include <vector>

namespace strideview {

/// The allocations of a trace that have no place in the picture yet.
class UnassignedBlocks {
public:
    /// `assigned` has an entry for each allocation, which is true if it has a place already.
    explicit UnassignedBlocks(std::vector<bool> assigned) : m_assigned(std::move(assigned)) {}

    [[nodiscard]] bool contains(BlockId block) const { return !m_assigned[indexOf(block)]; }

    /// Removes an allocation. Returns false if it had been taken before.
    bool take(BlockId block) {
        const bool wasThere = contains(block);
        m_assigned[indexOf(block)] = true;
        return wasThere;
    }

    void putBack(BlockId block) { m_assigned[indexOf(block)] = false; }

    /// Visits the allocations in order, skipping those that an earlier visit has taken.
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (std::size_t index = 0; index < m_assigned.size(); ++index) {
            if (!m_assigned[index]) {
                visit(static_cast<BlockId>(index));
            }
        }
    }

private:
    std::vector<bool> m_assigned;
};

} // namespace strideview
