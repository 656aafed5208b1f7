// One buffer is freed twice, and the other not at all.
#include <cstdio>

__global__ void ramp(int* a, int* b) {
    a[threadIdx.x] = threadIdx.x;
    b[threadIdx.x] = 2 * a[threadIdx.x];
}

int main() {
    int out[4];
    int *d_a, *d_b;
    cudaMalloc(&d_a, sizeof out);
    cudaMalloc(&d_b, sizeof out);
    ramp<<<1, 4>>>(d_a, d_b);
    cudaMemcpy(out, d_b, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d\n", out[3]);
    cudaFree(d_a);
#ifdef FIXED
    cudaFree(d_b);
#else
    cudaFree(d_a); // expect: error bad-free
#endif
    return 0;
}
