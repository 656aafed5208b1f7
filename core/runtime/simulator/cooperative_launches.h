#pragma once

#include "core/runtime/executor/executor.h"

namespace strideview::runtime {

/// Returns a finding if the blocks of a cooperative launch cannot all be on the GPU at once.
std::optional<Report> checkCooperativeLaunch(const void* stub, const LaunchShape& shape);

/// Runs all blocks up to the grid's first barrier, then all up to the next, and so on.
/// `beforeBlock` is given the number of each block before it starts or goes on.
void runCooperatively(Executor& executor, Call& launch,
                      const std::function<void(std::uint64_t)>& beforeBlock);

} // namespace strideview::runtime
