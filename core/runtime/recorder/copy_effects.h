#pragma once

#include "core/runtime/check/copy.h"
#include "core/runtime/recorder/call.h"

// What a copy or a memset that has succeeded does to shadow, names and the trace.

namespace strideview::runtime {

/// Calls `visit` with each row's distance from the start of the destination and of the source.
template <class Visit>
void forEachRow(const Copy& copy, const Visit& visit) {
    const auto distance = [](const CopyEnd& end, std::size_t slice, std::size_t row) {
        return (slice * end.rowsPerSlice + row) * end.pitchBytes;
    };
    for (std::size_t slice = 0; slice < copy.extent.slices; ++slice) {
        for (std::size_t row = 0; row < copy.extent.rows; ++row) {
            if (!visit(distance(copy.to, slice, row),
                       copy.from ? distance(*copy.from, slice, row) : 0)) {
                return;
            }
        }
    }
}

/// How many of `bytes` from this distance into an end lie in its allocation; all, without an
/// allocation.
std::size_t bytesWithin(const CopyEnd& end, std::size_t distance, std::size_t bytes);

/// Never-written bytes stay so in their new place.
void carryMarks(Call& call, const Copy& copy);
/// Marks what a copy that may be too short has left out.
void markMissing(Call& call, const Copy& copy, int filler);
/// Each end learns what the other knows of its type and shape.
void shareShapes(const Copy& copy);

} // namespace strideview::runtime
