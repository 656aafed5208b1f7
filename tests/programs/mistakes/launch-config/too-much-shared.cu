// Each block asks for shared memory for the whole input.
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t status = (call);                                                               \
        if (status != cudaSuccess) {                                                               \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

__global__ void reverseBlocks(double* v) {
    extern __shared__ double tile[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = i;
    __syncthreads();
    v[i] = tile[blockDim.x - 1 - threadIdx.x];
}

int main() {
    const int n = 8192, threads = 128;
    double* d;
    CHECK(cudaMalloc(&d, n * sizeof(double)));
#ifdef FIXED
    size_t shared = threads * sizeof(double);
#else
    size_t shared = n * sizeof(double);
#endif
    reverseBlocks<<<n / threads, threads, shared>>>(d); // expect: error launch-config
    CHECK(cudaGetLastError());
    double first;
    CHECK(cudaMemcpy(&first, d, sizeof first, cudaMemcpyDeviceToHost));
    printf("%g\n", first);
    CHECK(cudaFree(d));
    return 0;
}
