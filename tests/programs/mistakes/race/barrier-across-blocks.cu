// __syncthreads is expected to order different blocks.
#include <cstdio>

__device__ int partial[4];
__device__ int total;

__global__ void sum() {
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = blockIdx.x + 1; // expect: error race
    }
    __syncthreads();
#ifdef FIXED
    bool adds = gridDim.x == 1 && threadIdx.x == 0;
#else
    bool adds = blockIdx.x == 0 && threadIdx.x == 0;
#endif
    if (adds) {
        for (int b = 0; b < 4; ++b) {
            total += partial[b]; // expect: error race
        }
    }
}

int main() {
    sum<<<4, 8>>>();
#ifdef FIXED
    sum<<<1, 8>>>();
#endif
    int out;
    cudaMemcpyFromSymbol(&out, total, sizeof out);
    printf("%d\n", out);
    return 0;
}
