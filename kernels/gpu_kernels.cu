#include "kernels/block_sum.h"
#include "kernels/dispatch.h"
#include "kernels/gpu_kernels.h"
#include "kernels/texel.h"

#include <climits>
#include <cstring>

namespace strideview {
namespace {

/// A row in linear memory, or else behind a texture object.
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

/// The result for a texture is pitched.
SV_HOST_DEVICE constexpr Addressing resultAddressing(Addressing input) {
    return input == Addressing::TextureTable ? Addressing::Strided : input;
}

/// The kernel that one would write by hand: a thread for each cell, and one way to find a row.
/// Telling layouts apart as it runs would more than double its time, and so hide what they cost.
template <class Rule, Addressing Way>
__global__ void applyToOneCell(MatrixView in, MatrixView out, KernelArguments arguments) {
    in.addressing = Way;
    out.addressing = resultAddressing(Way);
    const unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < out.rows && column < out.columns) {
        static_cast<void>(Rule(in, out, blockIdx.z, row, GpuReach{}, arguments).apply(column));
    }
}

/// For any launch: with a residual, ragged rows, or more cells than a grid has threads.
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

template <class Rule>
inline constexpr bool isRowBounds = false;
template <class T>
inline constexpr bool isRowBounds<RowBoundsRule<T, GpuReach>> = true;

bool hasThreadPerCell(dim3 grid, dim3 block, const MatrixView& out) {
    return out.columns <= INT_MAX && out.rows <= std::size_t{grid.y} * block.y &&
           out.slices <= grid.z;
}

template <class Rule>
void launchRule(const MatrixView& in, const MatrixView& out, double* change,
                const KernelArguments& arguments) {
    const LaunchGeometry size = LaunchGeometry::covering(out);
    const dim3 grid = toDim3(size.grid);
    const dim3 block = toDim3(size.block);
    if constexpr (!isRowBounds<Rule>) {
        if (change == nullptr && !in.isRagged() && hasThreadPerCell(grid, block, out) &&
            out.addressing == resultAddressing(in.addressing)) {
            using Way = Addressing;
            auto* kernel = in.addressing == Way::Strided    ? applyToOneCell<Rule, Way::Strided>
                           : in.addressing == Way::RowTable ? applyToOneCell<Rule, Way::RowTable>
                           : in.addressing == Way::SliceTable
                               ? applyToOneCell<Rule, Way::SliceTable>
                               : applyToOneCell<Rule, Way::TextureTable>;
            kernel<<<grid, block>>>(in, out, arguments);
            return;
        }
    }
    applyRule<Rule><<<grid, block>>>(in, out, arguments, change);
}

} // namespace

cudaError_t launchRuleKernel(Kernel kernel, ElementType type, const MatrixView& in,
                             const MatrixView& out, double* change,
                             const KernelArguments& arguments) {
    if (out.addressing == Addressing::TextureTable) {
        return cudaErrorInvalidValue;
    }
    const bool known = dispatchRule<GpuReach>(kernel, type, [&](auto tag) {
        launchRule<typename decltype(tag)::Type>(in, out, change, arguments);
    });
    return known ? cudaGetLastError() : cudaErrorInvalidValue;
}

} // namespace strideview
