// The launch does not ask for dynamic shared memory.
#include <cstdio>

__global__ void rotate(float* v) {
    extern __shared__ float stage[];
    stage[threadIdx.x] = v[threadIdx.x]; // expect: error out-of-bounds
    __syncthreads();
    v[threadIdx.x] = stage[(threadIdx.x + 1) % blockDim.x];
}

int main() {
    const int n = 16;
    float* v;
    cudaMallocManaged(&v, n * sizeof(float));
    for (int i = 0; i < n; ++i) {
        v[i] = i;
    }
#ifdef FIXED
    rotate<<<1, n, n * sizeof(float)>>>(v);
#else
    rotate<<<1, n>>>(v);
#endif
    if (cudaDeviceSynchronize() != cudaSuccess) {
        return 1;
    }
    printf("%g %g\n", v[0], v[n - 1]);
    cudaFree(v);
    return 0;
}
