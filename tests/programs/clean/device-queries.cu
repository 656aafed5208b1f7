// Device, version, profiler and error calls, printing only what every device shares.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t status = (call);                                                               \
        if (status != cudaSuccess) {                                                               \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

__global__ void timed(int* ok) {
    clock_t start = clock();
    long long wide = clock64();
    (void)start;
    assert(blockDim.x == 1024);
    if (threadIdx.x == 1023) {
        *ok = clock64() >= wide;
    }
}

int main() {
    int count, device, warp, driver, runtime;
    CHECK(cudaGetDeviceCount(&count));
    CHECK(cudaSetDevice(0));
    CHECK(cudaGetDevice(&device));
    cudaDeviceProp p;
    CHECK(cudaGetDeviceProperties(&p, device));
    CHECK(cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, device));
    CHECK(cudaDriverGetVersion(&driver));
    CHECK(cudaRuntimeGetVersion(&runtime));
    size_t spare, total;
    CHECK(cudaMemGetInfo(&spare, &total));
    printf("%d %d %d %d %zu %zu\n", warp, p.maxThreadsPerBlock, p.maxThreadsDim[2],
           p.maxGridSize[1], p.sharedMemPerBlock, p.totalConstMem);
    printf("%d %d %d %d\n", count > 0, p.name[0] && p.major > 0 && p.multiProcessorCount > 0,
           driver > 0 && runtime > 0, spare <= total);
    int* ok;
    CHECK(cudaMallocManaged(&ok, sizeof(int)));
    cudaProfilerStart();
    timed<<<1, p.maxThreadsPerBlock>>>(ok);
    CHECK(cudaPeekAtLastError());
    CHECK(cudaDeviceSynchronize());
    cudaProfilerStop();
    printf("%d %s: %s\n", *ok, cudaGetErrorName(cudaErrorMemoryAllocation),
           cudaGetErrorString(cudaErrorMemoryAllocation));
    CHECK(cudaFree(ok));
    return 0;
}
