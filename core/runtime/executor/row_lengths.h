#pragma once

#include "core/runtime/executor/open_allocations.h"

#include <map>

namespace strideview::runtime {

struct Session;

/// Gathers the W in a launch's indices of the form row * W + column, for each allocation.
class RowLengths {
public:
    /// The site has just reached this allocation, in this block of the grid.
    void note(const DeviceSite& site, OpenAllocation& open, std::uint64_t block);
    /// Takes over what another worker has gathered.
    void merge(const RowLengths& other);
    /// Lists them in the launch's step, and hands them to the recorder as clues to shapes.
    void apply(Session& session);

private:
    struct Use {
        std::uint64_t block;
        TrackedAllocation* allocation;
        IndexUse index;
    };

    /// The first use by each site of each allocation, by the allocation's id and the site's number.
    std::map<std::pair<BlockId, std::uint32_t>, Use> m_uses;
};

} // namespace strideview::runtime
