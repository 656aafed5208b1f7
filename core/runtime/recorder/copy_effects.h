#pragma once

#include "core/runtime/check/copy.h"
#include "core/runtime/recorder/call.h"

// What a copy or a memset that has succeeded does to shadow, names and the trace.

namespace strideview::runtime {

/// Never-written bytes stay so in their new place.
void carryMarks(Call& call, const Copy& copy);
/// Marks what a copy that may be too short has left out.
void markMissing(Call& call, const Copy& copy, int filler);
/// Each end learns what the other knows of its type and shape.
void shareShapes(const Copy& copy);

} // namespace strideview::runtime
