#pragma once

#include "core/runtime/include/strideview/runtime_types.h"

namespace strideview::runtime {

/// Makes the launches that the grid which has just ended has asked for, and then theirs, each as a
/// step of its own in the same stream.
void runChildLaunches(cudaStream_t stream);

} // namespace strideview::runtime
