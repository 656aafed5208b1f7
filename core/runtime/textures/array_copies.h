#pragma once

#include "core/runtime/include/strideview/runtime_types.h"

#include <optional>

namespace strideview::runtime {

/// Checks, makes and records a cudaMemcpy3D that has a CUDA array at one end or both. Only the
/// async form has a stream.
cudaError_t copyArray3D(const cudaMemcpy3DParms& parameters, std::optional<cudaStream_t> stream);

} // namespace strideview::runtime
