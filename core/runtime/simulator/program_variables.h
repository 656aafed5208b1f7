#pragma once

#include "core/runtime/check/tracked_allocation.h"
#include "core/runtime/hooks.h"

namespace strideview::runtime {

/// The most shared memory that a block can be given on an H100.
inline constexpr std::size_t mostSharedBytes = 232448;

/// An allocation for a variable that the compiler pass has described.
TrackedAllocation allocationOf(const ProgramVariable& variable, Address address);

/// Makes the allocation that all extern __shared__ arrays stand for, with the size of one launch.
void sizeDynamicShared(const ProgramKernel& kernel, std::size_t bytes);

} // namespace strideview::runtime
