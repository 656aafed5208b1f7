// The host resets a mapped counter that a launch may still be adding to.
#include <cstdio>

struct Stats {
    unsigned seen;
};

__global__ void count(Stats* s) {
    atomicAdd(&s->seen, 1u);
}

void reset(Stats* s) {
    s->seen = 0; // expect: error missing-sync
}

int main() {
    Stats *stats, *d_stats;
    cudaHostAlloc(&stats, sizeof(Stats), cudaHostAllocMapped);
    cudaHostGetDevicePointer(&d_stats, stats, 0);
    reset(stats);
    count<<<1, 8>>>(d_stats);
#ifdef FIXED
    cudaDeviceSynchronize();
#endif
    reset(stats);
    count<<<1, 20>>>(d_stats);
    cudaDeviceSynchronize();
    printf("%u\n", stats->seen);
    cudaFreeHost(stats);
    return 0;
}
