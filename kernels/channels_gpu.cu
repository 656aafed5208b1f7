#include "kernels/channels.h"

#include <cuda_runtime_api.h>

namespace strideview {
namespace {

__global__ void separateChannels(MatrixView pixels, std::size_t channels, std::size_t bytes,
                                 MatrixView planes) {
    const std::size_t pixel = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    const std::size_t row = pixel / planes.columns;
    const std::size_t column = pixel % planes.columns;
    for (std::size_t channel = 0; row < planes.rows && channel < planes.slices; ++channel) {
        const char* from = pixels.row<char>(0, row) + (column * channels + channel) * bytes;
        char* to = planes.row<char>(channel, row) + column * bytes;
        for (std::size_t byte = 0; byte < bytes; ++byte) {
            to[byte] = from[byte];
        }
    }
}

} // namespace

Status separateChannelsOnGpu(const MatrixView& pixels, std::size_t channels,
                             std::size_t elementBytes, const MatrixView& planes) {
    constexpr unsigned threads = 256;
    const auto blocks =
        static_cast<unsigned>((planes.rows * planes.columns + threads - 1) / threads);
    separateChannels<<<blocks, threads>>>(pixels, channels, elementBytes, planes);
    return static_cast<Status>(cudaGetLastError());
}

} // namespace strideview
