#pragma once

#include <cuda_runtime.h>

inline int blocksFor(int n, int threads) {
    return (n + threads - 1) / threads;
}

template <class T>
__global__ void countUp(T* v, int n, T first) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        v[i] = first + i;
    }
}

template <class T>
class DeviceVector {
public:
    explicit DeviceVector(int n) { cudaMalloc(&data_, n * sizeof(T)); }
    DeviceVector(const DeviceVector&) = delete;
    ~DeviceVector() { cudaFree(data_); }
    T* data() { return data_; }
    T at(int i) const {
        T value;
        cudaMemcpy(&value, data_ + i, sizeof value, cudaMemcpyDeviceToHost);
        return value;
    }

private:
    T* data_;
};
