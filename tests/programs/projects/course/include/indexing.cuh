#pragma once

__device__ inline int globalIndex() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

template <class T>
__global__ void clampBelow(T* values, int count, T least) {
    const int i = globalIndex();
    if (i < count && values[i] < least) {
        values[i] = least;
    }
}
