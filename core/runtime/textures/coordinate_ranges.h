#pragma once

#include "core/runtime/hooks.h"
#include "core/runtime/recorder/call.h"

// Any coordinates are valid for a texture, so no single fetch is a mistake. But the range that a
// whole launch has used can show that x and y are swapped, or that they are in the wrong unit.

namespace strideview::runtime {

/// Any worker may call this. `texture` is a place in the table.
void noteCoordinates(std::size_t texture, const Site& site, float x, float y);

/// These two come before and after a launch.
void resetCoordinateRanges();
void judgeCoordinateRanges(Call& launch);

} // namespace strideview::runtime
