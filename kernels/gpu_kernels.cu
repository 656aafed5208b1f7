#include "kernels/block_sum.h"
#include "kernels/dispatch.h"
#include "kernels/gpu_kernels.h"
#include "kernels/texel.h"

#include <cstring>

namespace strideview {
namespace {

/// A row in linear memory, or else behind a texture object. One branch that a whole launch takes
/// alike costs less than compiling every kernel twice for each architecture.
template <class T>
struct GpuRow {
    const T* cells;
    cudaTextureObject_t texture;
    int layer;
    int row;

    __device__ T operator[](std::size_t column) const {
        if (texture == 0) {
            return cells[column];
        }
        const auto texel = tex2DLayered<Texel<T>>(texture, static_cast<float>(column) + 0.5F,
                                                  static_cast<float>(row) + 0.5F, layer);
        T value;
        memcpy(&value, &texel, sizeof value);
        return value;
    }
};

struct GpuReach : DirectReach {};

template <class T>
SV_HOST_DEVICE GpuRow<T> inputRow(const MatrixView& in, std::size_t slice, std::size_t row,
                                  const GpuReach& /*reach*/) {
    if (in.addressing != Addressing::TextureTable) {
        return {in.row<T>(slice, row), 0, 0, 0};
    }
    return {nullptr, static_cast<const cudaTextureObject_t*>(in.base)[slice / layersPerTexture],
            static_cast<int>(slice % layersPerTexture), static_cast<int>(row)};
}

template <class Rule>
__global__ void applyRule(MatrixView in, MatrixView out, KernelArguments arguments,
                          double* change) {
    const std::size_t firstColumn = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    const std::size_t firstRow = std::size_t{blockIdx.y} * blockDim.y + threadIdx.y;
    const std::size_t columnStride = std::size_t{gridDim.x} * blockDim.x;
    const std::size_t rowStride = std::size_t{gridDim.y} * blockDim.y;
    double sum = 0;
    // Most threads make one pass of each loop, so unrolling would only slow the build.
#pragma unroll 1
    for (std::size_t slice = blockIdx.z; slice < out.slices; slice += gridDim.z) {
#pragma unroll 1
        for (std::size_t row = firstRow; row < out.rows; row += rowStride) {
            const std::size_t columns = out.columnsOf(row);
#pragma unroll 1
            for (std::size_t column = firstColumn; column < columns; column += columnStride) {
                sum += Rule(in, out, slice, row, GpuReach{}, arguments).apply(column);
            }
        }
    }
    if (change != nullptr) {
        addForBlock(sum, change);
    }
}

} // namespace

cudaError_t launchRuleKernel(Kernel kernel, ElementType type, const MatrixView& in,
                             const MatrixView& out, double* change,
                             const KernelArguments& arguments) {
    if (out.addressing == Addressing::TextureTable) {
        return cudaErrorInvalidValue;
    }
    const LaunchGeometry size = LaunchGeometry::covering(out);
    const bool known = dispatchRule<GpuReach>(kernel, type, [&](auto tag) {
        using Rule = typename decltype(tag)::Type;
        applyRule<Rule><<<toDim3(size.grid), toDim3(size.block)>>>(in, out, arguments, change);
    });
    return known ? cudaGetLastError() : cudaErrorInvalidValue;
}

} // namespace strideview
