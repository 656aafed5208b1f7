#pragma once

#include "core/trace/trace.h"

namespace strideview {

/// All of a finding's bytes that lie outside one block, at one of its ends.
struct Overrun {
    BlockId block = noBlock;
    bool before = false;
    /// From the block's edge to the nearest of them.
    std::size_t gapBytes = 0;
    /// From the nearest to the farthest.
    std::size_t bytes = 0;

    /// How many rows it is drawn as, where a row stands for `rowBytes`.
    [[nodiscard]] std::size_t rows(std::size_t rowBytes) const;
};

std::vector<Overrun> overrunsOf(const Trace& trace, const Finding& finding);

/// "32 B past the end of h", or after a gap "400 to 408 B past the end of h"
std::string overrunText(const Trace& trace, const Overrun& overrun);

/// Whether the region has any of the block's bytes from `begin` up to `end`.
bool reachesInto(const Region& region, std::size_t begin, std::size_t end);

} // namespace strideview
