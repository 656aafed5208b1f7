// The event that the host waits for was recorded before the launch.
#include <cstdio>

__managed__ int hits;

__global__ void count() {
    atomicAdd(&hits, 1);
}

int main() {
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    count<<<2, 16>>>();
    cudaEventRecord(stop);
#ifdef FIXED
    cudaEventSynchronize(stop);
#else
    cudaEventSynchronize(start);
#endif
    printf("%d\n", hits); // expect: error missing-sync
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    return 0;
}
