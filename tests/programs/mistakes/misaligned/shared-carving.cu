// Doubles follow an odd number of ints in dynamic shared memory.
#include <cstdio>

__global__ void weigh(double* out, int n) {
    extern __shared__ double pool[];
#ifdef FIXED
    double* weights = pool;
    int* counts = (int*)(weights + n);
#else
    int* counts = (int*)pool;
    double* weights = (double*)(counts + n);
#endif
    counts[threadIdx.x] = threadIdx.x;
    weights[threadIdx.x] = 0.5; // expect: error misaligned
    __syncthreads();
    out[threadIdx.x] = counts[n - 1 - threadIdx.x] * weights[threadIdx.x];
}

int main() {
    const int n = 7;
    double* out;
    cudaMallocManaged(&out, n * sizeof(double));
    weigh<<<1, n, n * (sizeof(int) + sizeof(double))>>>(out, n);
    if (cudaDeviceSynchronize() != cudaSuccess) {
        return 1;
    }
    printf("%g\n", out[0]);
    cudaFree(out);
    return 0;
}
