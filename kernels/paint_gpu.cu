#include "kernels/gpu_kernels.h"
#include "kernels/paint_gpu.h"

namespace strideview {
namespace {

template <bool Float32>
__global__ void paintViewport(Operand matrix, Viewport viewport, Rgba* pixels,
                              cudaSurfaceObject_t surface) {
    if constexpr (Float32) { // so that the code for everything else is left out
        matrix.type = ElementType::Float32;
        viewport.subtrahend = {};
    }
    const auto x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const auto y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if (x >= viewport.width || y >= viewport.height) {
        return;
    }
    const CellSpan rows = cellsOfPixel(y, viewport.top, viewport.rowsPerPixel(), matrix.view.rows);
    const CellSpan columns =
        cellsOfPixel(x, viewport.left, viewport.cellsPerPixel, matrix.view.columns);
    const Rgba colour = paintCells(matrix, viewport, rows, columns, DirectReach{});
    if (pixels != nullptr) {
        pixels[y * viewport.width + x] = colour;
    } else {
        surf2Dwrite(colour, surface, x * static_cast<int>(sizeof colour), y);
    }
}

} // namespace

cudaError_t launchPaintKernel(ElementType type, const MatrixView& matrix, const Viewport& viewport,
                              Rgba* pixels, cudaSurfaceObject_t surface) {
    const LaunchGeometry size = LaunchGeometry::covering(1, viewport.height, viewport.width);
    const CellField field{{matrix, type}, viewport.subtrahend};
    auto* kernel = field.isFloat32() ? paintViewport<true> : paintViewport<false>;
    kernel<<<toDim3(size.grid), toDim3(size.block)>>>(field.matrix, viewport, pixels, surface);
    return cudaGetLastError();
}

} // namespace strideview
