#include "kernels/gpu_kernels.h"
#include "kernels/images/rotate_image.h"
#include "kernels/texel.h"

#include <cstring>

namespace strideview {
namespace {

/// The input is this texture, whatever its view says.
struct GpuImageReach : DirectReach {
    cudaTextureObject_t texture;
};

template <class T>
struct ImageRow {
    cudaTextureObject_t texture;
    float middle;

    __device__ T operator[](std::size_t column) const {
        const auto texel = tex2D<Texel<T>>(texture, static_cast<float>(column) + 0.5F, middle);
        T value;
        memcpy(&value, &texel, sizeof value);
        return value;
    }
};

template <class T>
SV_HOST_DEVICE ImageRow<T> inputRow(const MatrixView& /*in*/, std::size_t /*slice*/,
                                    std::size_t row, const GpuImageReach& reach) {
    return {reach.texture, static_cast<float>(row) + 0.5F};
}

/// An image has too few rows to outgrow a grid, so a thread has one cell.
template <class T>
__global__ void rotateImage(ImageTurn turn) {
    const std::size_t column = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    const std::size_t row = std::size_t{blockIdx.y} * blockDim.y + threadIdx.y;
    if (row < turn.out.rows && column < turn.out.columns) {
        const RotateRule<T, GpuImageReach> rule(turn.out, turn.out, turn.slice, row,
                                                {{}, turn.texture}, turn.arguments);
        static_cast<void>(rule.apply(column));
    }
}

} // namespace

Status launchImageTurn(ElementType type, const ImageTurn& turn) {
    const LaunchGeometry size = LaunchGeometry::covering(1, turn.out.rows, turn.out.columns);
    return withTurnedType(type, [&](auto zero) {
        rotateImage<decltype(zero)><<<toDim3(size.grid), toDim3(size.block)>>>(turn);
        return static_cast<Status>(cudaGetLastError());
    });
}

} // namespace strideview
