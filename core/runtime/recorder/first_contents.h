#pragma once

#include "core/runtime/check/tracked_allocation.h"

// The step of a host allocation is written only at the next call, when it has a name. By then the
// program may have overwritten the values that `new float[n]()` or a std::vector started with.

namespace strideview::runtime {

/// Ends the allocation's initialising, and keeps its contents if that has written all of them.
void keepFirstContents(TrackedAllocation& allocation);
/// Notes that the allocation starts as zeros.
void keepZeros(TrackedAllocation& allocation);

} // namespace strideview::runtime
