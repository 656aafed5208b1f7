// One partial sum for each block is downloaded with the size of the input.
#include <cstdio>

__global__ void partial(float* sums) {
    sums[blockIdx.x] = blockIdx.x * 1.5f;
}

int main() {
    const int n = 64, blocks = 4;
    float sums[blocks];
    float* d_sums;
    cudaMalloc(&d_sums, n * sizeof(float));
    cudaMemset(d_sums, 0, n * sizeof(float));
    partial<<<blocks, 1>>>(d_sums);
#ifdef FIXED
    cudaMemcpy(sums, d_sums, blocks * sizeof(float), cudaMemcpyDeviceToHost);
#else
    cudaMemcpy(sums, d_sums, n * sizeof(float), // expect: error copy-overrun
               cudaMemcpyDeviceToHost);
#endif
    printf("%g\n", sums[0] + sums[1] + sums[2] + sums[3]);
    cudaFree(d_sums);
    return 0;
}
