// A shared tile is read before the other threads have filled it.
#include <cstdio>

__global__ void reverse(float* v) {
    __shared__ float tile[64];
    tile[threadIdx.x] = v[threadIdx.x]; // expect: error race
#ifdef FIXED
    __syncthreads();
#endif
    v[threadIdx.x] = tile[63 - threadIdx.x]; // expect: error race
}

int main() {
    float* v;
    cudaMallocManaged(&v, 64 * sizeof(float));
    for (int i = 0; i < 64; ++i) {
        v[i] = i + 1;
    }
    reverse<<<1, 64>>>(v);
    cudaDeviceSynchronize();
    printf("%g %g\n", v[0], v[63]);
    cudaFree(v);
    return 0;
}
