#pragma once

#include "kernels/paint.h"

#include <cuda_runtime_api.h>

namespace strideview {

/// Writes to `pixels` unless that is null, and then to `surface`.
cudaError_t launchPaintKernel(ElementType type, const MatrixView& matrix, const Viewport& viewport,
                              Rgba* pixels, cudaSurfaceObject_t surface);

} // namespace strideview
