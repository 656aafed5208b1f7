#pragma once

#include "core/runtime/check/copy.h"
#include "core/runtime/recorder/call.h"

// What a successful copy or memset does to the shadow bytes, types and shapes of its allocations.

namespace strideview::runtime {

/// Updates the destination's shadow bytes. They count as written, except where the source's bytes
/// were never written.
void copyShadow(Call& call, const Copy& copy);
/// Confirms the suspicions that have waited for the source's bytes to be read.
void noteSourceRead(Session& session, const Copy& copy);
/// Gives each of the two allocations the element type of the other, where it has none of its own,
/// and notes what the copy tells about their shapes.
void shareShapes(Call& call, const Copy& copy);

/// Calls `visit` with each row's distance from the start of the destination and from the start of
/// the source, until it returns false.
template <class Visit>
void forEachRow(const Copy& copy, const Visit& visit) {
    const rules::Operand to = copy.to.operand();
    const rules::Operand from = copy.from ? copy.from->operand() : rules::Operand();
    rules::forEachRow(copy.extent, [&](std::size_t slice, std::size_t row) {
        return visit(to.distanceTo(slice, row), from.distanceTo(slice, row));
    });
}

/// Of the bytes that start at this distance from an end's address, how many its allocation holds.
inline std::size_t bytesWithin(const CopyEnd& end, std::size_t distance, std::size_t bytes) {
    return end.operand().bytesWithin(distance, bytes);
}

} // namespace strideview::runtime
