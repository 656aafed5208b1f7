#pragma once

#include <cuda_runtime_api.h>

// For .cu files only.

namespace strideview {

inline constexpr unsigned warpLanes = 32;

/// Adds the threads' values, times `unit`, with one atomic for the block. Every thread must call
/// this, and the block's width is a multiple of a warp.
template <class T>
__device__ void addForBlock(T value, double* total, double unit = 1) {
    __shared__ T warpSums[warpLanes]; // NOLINT(modernize-avoid-c-arrays): std::array is host-only
    for (unsigned distance = warpLanes / 2; distance > 0; distance /= 2) {
        value += __shfl_down_sync(0xffff'ffffU, value, distance);
    }
    const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
    if (thread % warpLanes == 0) {
        warpSums[thread / warpLanes] = value;
    }
    __syncthreads();
    if (thread == 0) {
#pragma unroll 1
        for (unsigned warp = 1; warp < blockDim.x * blockDim.y / warpLanes; ++warp) {
            value += warpSums[warp];
        }
        atomicAdd(total, value * unit);
    }
}

} // namespace strideview
