// Sums a million floats with a tree in shared memory, as often as the argument says.
#include "usage.h"

#include <vector>

constexpr int n = 1 << 20, threads = 256, blocks = n / threads;

__global__ void reduce(const float* values, float* sums) {
    __shared__ float partial[threads];
    const int t = threadIdx.x;
    partial[t] = values[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
        if (t < stride) {
            partial[t] += partial[t + stride];
        }
        __syncthreads();
    }
    if (t == 0) {
        sums[blockIdx.x] = partial[0];
    }
}

int main(int, char** words) {
    const double start = wallSeconds();
    std::vector<float> values(n, 1.0f), sums(blocks);
    float *dValues, *dSums;
    cudaMalloc(&dValues, n * sizeof(float));
    cudaMalloc(&dSums, blocks * sizeof(float));
    cudaMemcpy(dValues, values.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    for (int round = 0; round < atoi(words[1]); ++round) {
        reduce<<<blocks, threads>>>(dValues, dSums);
    }
    cudaMemcpy(sums.data(), dSums, blocks * sizeof(float), cudaMemcpyDeviceToHost);
    for (const float sum : sums) {
        if (sum != threads) {
            abort();
        }
    }
    cudaFree(dValues);
    cudaFree(dSums);
    printUsage(start);
}
