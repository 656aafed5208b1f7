#pragma once

#include "core/trace/trace.h"

namespace strideview {

/// The range of a finding's bytes that lies outside one allocation, at one of its ends.
struct Overrun {
    BlockId block = noBlock;
    /// True if the bytes lie before the allocation's start, and false if they lie past its end.
    bool before = false;
    /// The distance from the allocation's edge to the nearest of the bytes.
    std::size_t gapBytes = 0;
    /// The length of the range from the nearest byte to the farthest.
    std::size_t bytes = 0;

    /// Returns how many hatched rows to draw for it, if one row stands for `rowBytes`.
    [[nodiscard]] std::size_t rows(std::size_t rowBytes) const;
};

std::vector<Overrun> overrunsOf(const Trace& trace, const Finding& finding);

/// "32 B past the end of h", or after a gap "400 to 408 B past the end of h"
std::string overrunText(const Trace& trace, const Overrun& overrun);

/// Whether the region has any of its allocation's bytes from `begin` up to `end`.
bool reachesInto(const Region& region, std::size_t begin, std::size_t end);

} // namespace strideview
