#pragma once

#include "core/layout/matrix_view.h"
#include "kernels/kernel.h"

#include <algorithm>
#include <cuda_runtime_api.h>

// The GPU's side of Launcher::launchTuned(). `in` and `out` have the same addressing.

namespace strideview {

cudaError_t launchTunedRelax(ElementType type, const MatrixView& in, const MatrixView& out,
                             double* change);
cudaError_t launchTunedTranspose(ElementType type, const MatrixView& in, const MatrixView& out);

/// The place in a whole grid of the first block of one launch.
struct GridStart {
    std::size_t y;
    std::size_t z;
};

/// Calls `launch(grid, start)` once, or past CUDA's limits along y and z for each part of the grid.
/// Loops in the kernel would cost every thread registers.
template <class Launch>
void coverGrid(std::size_t x, std::size_t y, std::size_t z, const Launch& launch) {
    constexpr std::size_t limit = LaunchGeometry::gridLimit;
    for (GridStart start{0, 0}; start.z < z; start.z += limit) {
        for (start.y = 0; start.y < y; start.y += limit) {
            launch(dim3(static_cast<unsigned>(x),
                        static_cast<unsigned>(std::min(y - start.y, limit)),
                        static_cast<unsigned>(std::min(z - start.z, limit))),
                   start);
        }
    }
}

} // namespace strideview
