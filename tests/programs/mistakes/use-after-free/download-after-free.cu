// The result is freed before it is downloaded.
#include <cstdio>

__global__ void ramp(int* v) {
    v[threadIdx.x] = threadIdx.x;
}

int main() {
    int out[6] = {};
    int* d;
    cudaMalloc(&d, sizeof out);
    ramp<<<1, 6>>>(d);
#ifdef FIXED
    cudaMemcpy(out, d, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d);
#else
    cudaFree(d);
    cudaMemcpy(out, d, sizeof out, cudaMemcpyDeviceToHost); // expect: error use-after-free
#endif
    printf("%d\n", out[5]);
    return 0;
}
