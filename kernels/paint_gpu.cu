#include "kernels/gpu_kernels.h"
#include "kernels/paint_gpu.h"

namespace strideview {
namespace {

/// What paintCells() gives for float32 rows of one length. It blends the same cells in the same
/// order, but loads several before it uses any, so that a thread seldom waits for memory.
__device__ Rgba paintFloats(const MatrixView& matrix, const Viewport& viewport, CellSpan rows,
                            CellSpan columns) {
    constexpr unsigned loads = 8;
    const std::size_t width = columns.end - columns.begin;
    const auto area = static_cast<double>((rows.end - rows.begin) * width);
    if (area == 0) {
        return viewport.background;
    }
    PixelBlend blend(ComplexPart::Real, false, area);
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
        const float* cells = matrix.row<float>(viewport.slice, row) + columns.begin;
        for (std::size_t first = 0; first < width; first += loads) {
            const auto count = static_cast<unsigned>(width - first < loads ? width - first : loads);
            float loaded[loads]; // NOLINT(modernize-avoid-c-arrays): std::array is host-only
#pragma unroll
            for (unsigned load = 0; load < loads; ++load) {
                loaded[load] = load < count ? __ldg(cells + first + load) : 0;
            }
#pragma unroll
            for (unsigned load = 0; load < loads; ++load) {
                if (load < count) {
                    blend.add(valueOf(loaded[load]));
                }
            }
        }
    }
    return viewport.colourOf(blend.number(1));
}

template <bool PlainFloats>
__global__ void paintViewport(Operand matrix, Viewport viewport, Rgba* pixels,
                              cudaSurfaceObject_t surface) {
    const auto x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const auto y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if (x >= viewport.width || y >= viewport.height) {
        return;
    }
    const CellSpan rows = cellsOfPixel(y, viewport.top, viewport.rowsPerPixel(), matrix.view.rows);
    const CellSpan columns =
        cellsOfPixel(x, viewport.left, viewport.cellsPerPixel, matrix.view.columns);
    const Rgba colour = PlainFloats ? paintFloats(matrix.view, viewport, rows, columns)
                                    : paintCells(matrix, viewport, rows, columns, DirectReach{});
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
    auto* kernel = field.isFloat32() && !matrix.isRagged() && !viewport.inColour
                       ? paintViewport<true>
                       : paintViewport<false>;
    kernel<<<toDim3(size.grid), toDim3(size.block)>>>(field.matrix, viewport, pixels, surface);
    return cudaGetLastError();
}

} // namespace strideview
