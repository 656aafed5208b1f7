// The input is filled through the device pointer.
#include <cstdio>
#include <cstdlib>

__global__ void twice(float* v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        v[i] *= 2;
    }
}

int main() {
    const int n = 10;
    size_t bytes = n * sizeof(float);
    float* h_v = (float*)malloc(bytes);
    float* d_v;
    cudaMalloc((void**)&d_v, bytes);
    for (int i = 0; i < n; ++i) {
#ifdef FIXED
        h_v[i] = i;
#else
        d_v[i] = i; // expect: error host-touches-device
#endif
    }
    cudaMemcpy(d_v, h_v, bytes, cudaMemcpyHostToDevice);
    twice<<<1, 32>>>(d_v, n);
    cudaMemcpy(h_v, d_v, bytes, cudaMemcpyDeviceToHost);
    printf("%g\n", h_v[n - 1]);
    cudaFree(d_v);
    free(h_v);
    return 0;
}
