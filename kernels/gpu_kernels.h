#pragma once

#include "kernels/kernel.h"
#include "kernels/paint.h"

#include <cuda_runtime_api.h>

namespace strideview {

cudaError_t launchRuleKernel(Kernel kernel, ElementType type, const MatrixView& in,
                             const MatrixView& out, double* change);

/// Writes to `pixels` unless that is null, and then to `surface`.
cudaError_t launchPaintKernel(ElementType type, const MatrixView& matrix, const Viewport& viewport,
                              Rgba* pixels, cudaSurfaceObject_t surface);

} // namespace strideview
