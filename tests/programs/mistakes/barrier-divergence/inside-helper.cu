// Only the first warp calls a helper that holds a barrier.
#include <cstdio>
#include <vector>

template <class T>
__device__ void stage(T* tile, int n) {
    if (threadIdx.x < n) {
        tile[threadIdx.x] = T(threadIdx.x) / 2;
    }
    __syncthreads(); // expect: error barrier-divergence
}

__global__ void spread(double* out) {
    __shared__ double tile[32];
#ifdef FIXED
    stage(tile, 32);
#else
    if (threadIdx.x < 32) {
        stage(tile, 32);
    }
#endif
    __syncthreads(); // expect: error barrier-divergence
    out[threadIdx.x] = tile[threadIdx.x % 32];
}

int main() {
    std::vector<double> out(96);
    double* d;
    cudaMalloc(&d, 96 * sizeof(double));
    spread<<<1, 96>>>(d);
    cudaMemcpy(out.data(), d, 96 * sizeof(double), cudaMemcpyDeviceToHost);
    printf("%g\n", out[95]);
    cudaFree(d);
    return 0;
}
