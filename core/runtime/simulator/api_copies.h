#pragma once

#include "core/runtime/check/copy.h"

namespace strideview::runtime {

/// Finds the allocation that one end of a copy lies in.
CopyEnd copyEndAt(Address address, std::size_t pitchBytes, std::size_t rows);

/// Carries out a copy on the simulated device. Only the async forms have a stream.
cudaError_t performCopy(const Copy& copy, std::optional<cudaStream_t> stream);

} // namespace strideview::runtime
