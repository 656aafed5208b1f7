// The buffer is freed at the end of the first round.
#include <cstdio>

__global__ void step(float* v) {
    v[threadIdx.x] += 1.5f; // expect: error use-after-free
}

int main() {
    float* d;
    cudaMalloc(&d, 8 * sizeof(float));
    cudaMemset(d, 0, 8 * sizeof(float));
    for (int round = 0; round < 3; ++round) {
        step<<<1, 8>>>(d);
        float first = 0;
        cudaMemcpy(&first, d, sizeof first, cudaMemcpyDeviceToHost);
        printf("%g\n", first);
#ifndef FIXED
        cudaFree(d);
#endif
    }
#ifdef FIXED
    cudaFree(d);
#endif
    return 0;
}
