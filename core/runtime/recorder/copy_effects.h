#pragma once

#include "core/runtime/check/copy.h"
#include "core/runtime/recorder/call.h"

// What a successful copy or memset does to the shadow bytes, types and shapes of its allocations.

namespace strideview::runtime {

/// Updates the destination's shadow bytes. They count as written, except where the source's bytes
/// were never written.
void copyShadow(Call& call, const Copy& copy);
/// If the copy looks too short, attaches a suspicion to the bytes that it has left out, so that a
/// later use of them raises a finding at this copy.
void suspectMissingBytes(Call& call, const Copy& copy, int filler);
/// Gives each of the two allocations the element type of the other, where it has none of its own,
/// and notes what the copy tells about their shapes.
void shareShapes(Call& call, const Copy& copy);

} // namespace strideview::runtime
