// Advice, prefetches, cache preferences and the profiler's calls succeed and change no result.
#include <cstdio>
#include <cuda_profiler_api.h>

#define SHOW(call) printf("%d %s\n", (int)(call), #call)

__global__ void twice(int* v) {
    v[threadIdx.x] *= 2;
}

int main() {
    const size_t bytes = 32 * sizeof(int);
    int* v;
    cudaStream_t stream;
    SHOW(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    cudaMallocManaged(&v, bytes);
    cudaStreamCreate(&stream);
    for (int i = 0; i < 32; ++i) {
        v[i] = i;
    }
#if CUDART_VERSION >= 13000
    const cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
    const cudaMemLocation cpu = {cudaMemLocationTypeHost, 0};
#define PREFETCH(place) cudaMemPrefetchAsync(v, bytes, place, 0, stream)
#else
    const int gpu = 0, cpu = cudaCpuDeviceId;
#define PREFETCH(place) cudaMemPrefetchAsync(v, bytes, place, stream)
#endif
    SHOW(cudaMemAdvise(v, bytes, cudaMemAdviseSetReadMostly, gpu));
    SHOW(cudaMemAdvise(v, bytes, cudaMemAdviseUnsetReadMostly, gpu));
    SHOW(cudaMemAdvise(v, bytes, cudaMemAdviseSetPreferredLocation, gpu));
    SHOW(cudaMemAdvise(v, bytes, cudaMemAdviseSetAccessedBy, cpu));
    SHOW(cudaStreamAttachMemAsync(stream, v));
    SHOW(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    SHOW(cudaFuncSetCacheConfig(twice, cudaFuncCachePreferShared));
    SHOW(cudaProfilerStart());
    SHOW(PREFETCH(gpu));
    twice<<<1, 32, 0, stream>>>(v);
    SHOW(PREFETCH(cpu));
    cudaStreamSynchronize(stream);
    SHOW(cudaProfilerStop());
    printf("%d %d\n", v[1], v[31]);
    cudaStreamDestroy(stream);
    cudaFree(v);
    return 0;
}
