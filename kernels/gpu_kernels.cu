#include "kernels/dispatch.h"
#include "kernels/gpu_kernels.h"

namespace strideview {
namespace {

/// Every thread of the block must call this. One atomic for the block, not one for each thread.
__device__ void addForBlock(double value, double* total) {
    constexpr unsigned lanes = 32;
    __shared__ double warpSums[lanes]; // NOLINT(modernize-avoid-c-arrays): std::array is host-only
    for (unsigned distance = lanes / 2; distance > 0; distance /= 2) {
        value += __shfl_down_sync(0xffff'ffffU, value, distance);
    }
    if (threadIdx.x == 0) { // a block is one warp wide
        warpSums[threadIdx.y] = value;
    }
    __syncthreads();
    if (threadIdx.x == 0 && threadIdx.y == 0) {
        for (unsigned warp = 1; warp < blockDim.y; ++warp) {
            value += warpSums[warp];
        }
        atomicAdd(total, value);
    }
}

template <class Rule>
__global__ void applyRule(MatrixView in, MatrixView out, double* change) {
    const std::size_t column = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    const std::size_t firstRow = std::size_t{blockIdx.y} * blockDim.y + threadIdx.y;
    const std::size_t rowStride = std::size_t{gridDim.y} * blockDim.y;
    double sum = 0;
    if (column < out.columns) {
        for (std::size_t slice = blockIdx.z; slice < out.slices; slice += gridDim.z) {
            for (std::size_t row = firstRow; row < out.rows; row += rowStride) {
                sum += Rule(in, out, slice, row, DirectReach{}).apply(column);
            }
        }
    }
    if (change != nullptr) {
        addForBlock(sum, change);
    }
}

template <class T>
__global__ void paintViewport(MatrixView matrix, Viewport viewport, Rgba* pixels,
                              cudaSurfaceObject_t surface) {
    const auto x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const auto y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
    if (x >= viewport.width || y >= viewport.height) {
        return;
    }
    const CellSpan rows = cellsOfPixel(y, viewport.top, viewport.cellsPerPixel, matrix.rows);
    const CellSpan columns = cellsOfPixel(x, viewport.left, viewport.cellsPerPixel, matrix.columns);
    const Rgba colour = paintCells<T>(matrix, viewport, rows, columns, DirectReach{});
    if (pixels != nullptr) {
        pixels[y * viewport.width + x] = colour;
    } else {
        surf2Dwrite(colour, surface, x * static_cast<int>(sizeof colour), y);
    }
}

dim3 toDim3(const std::array<unsigned, 3>& size) {
    return {size[0], size[1], size[2]};
}

} // namespace

cudaError_t launchRuleKernel(Kernel kernel, ElementType type, const MatrixView& in,
                             const MatrixView& out, double* change) {
    const LaunchGeometry size = LaunchGeometry::covering(out.slices, out.rows, out.columns);
    const bool known = dispatchRule<DirectReach>(kernel, type, [&](auto tag) {
        using Rule = typename decltype(tag)::Type;
        applyRule<Rule><<<toDim3(size.grid), toDim3(size.block)>>>(in, out, change);
    });
    return known ? cudaGetLastError() : cudaErrorInvalidValue;
}

cudaError_t launchPaintKernel(ElementType type, const MatrixView& matrix, const Viewport& viewport,
                              Rgba* pixels, cudaSurfaceObject_t surface) {
    const LaunchGeometry size = LaunchGeometry::covering(1, viewport.height, viewport.width);
    visitElementType(type, [&](auto value) {
        using T = decltype(value);
        paintViewport<T>
            <<<toDim3(size.grid), toDim3(size.block)>>>(matrix, viewport, pixels, surface);
    });
    return cudaGetLastError();
}

} // namespace strideview
