// The last block to finish adds the partial sums, ordered by a fence and an atomic.
#include <cstdio>

__device__ unsigned finished = 0;

__device__ float blockSum(float v) {
    __shared__ float s[64];
    s[threadIdx.x] = v;
    __syncthreads();
    for (int step = 32; step > 0; step /= 2) {
        if (threadIdx.x < step) {
            s[threadIdx.x] += s[threadIdx.x + step];
        }
        __syncthreads();
    }
    return s[0];
}

__global__ void reduce(const float* in, volatile float* partial, float* out) {
    __shared__ bool last;
    float sum = blockSum(in[blockIdx.x * blockDim.x + threadIdx.x]);
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = sum;
        __threadfence();
        last = atomicInc(&finished, gridDim.x - 1) == gridDim.x - 1;
    }
    __syncthreads();
    if (last) {
        sum = blockSum(threadIdx.x < gridDim.x ? partial[threadIdx.x] : 0.0f);
        if (threadIdx.x == 0) {
            *out = sum;
        }
    }
}

int main() {
    const int blocks = 5, n = blocks * 64;
    float *in, *partial, *out;
    cudaMallocManaged(&in, n * sizeof(float));
    cudaMalloc(&partial, blocks * sizeof(float));
    cudaMallocManaged(&out, sizeof(float));
    for (int round = 0; round < 2; ++round) {
        for (int i = 0; i < n; ++i) {
            in[i] = i % 8 + round;
        }
        reduce<<<blocks, 64>>>(in, partial, out);
        cudaDeviceSynchronize();
        printf("%g\n", *out);
    }
    cudaFree(in);
    cudaFree(partial);
    cudaFree(out);
    return 0;
}
