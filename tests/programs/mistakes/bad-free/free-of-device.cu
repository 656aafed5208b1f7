// Device memory is given to free.
#include <cstdio>
#include <cstdlib>

__global__ void ramp(float* v) {
    v[threadIdx.x] = threadIdx.x;
}

int main() {
    size_t bytes = 8 * sizeof(float);
    float* h = (float*)malloc(bytes);
    float* d;
    cudaMalloc((void**)&d, bytes);
    ramp<<<1, 8>>>(d);
    cudaMemcpy(h, d, bytes, cudaMemcpyDeviceToHost);
    printf("%g\n", h[7]);
    free(h);
#ifdef FIXED
    cudaFree(d);
#else
    free(d); // expect: error bad-free
#endif
    return 0;
}
