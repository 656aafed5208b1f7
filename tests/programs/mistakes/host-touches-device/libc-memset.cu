// The C library's memset clears a device buffer.
#include <cstdio>
#include <cstring>

__global__ void count(unsigned* bins) {
    atomicAdd(&bins[threadIdx.x % 4], 1u);
}

int main() {
    unsigned bins[4];
    unsigned* d_bins;
    cudaMalloc(&d_bins, sizeof bins);
#ifdef FIXED
    cudaMemset(d_bins, 0, sizeof bins);
#else
    memset(d_bins, 0, sizeof bins); // expect: error host-touches-device
#endif
    count<<<1, 30>>>(d_bins);
    cudaMemcpy(bins, d_bins, sizeof bins, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 4; ++i) {
        printf("%u\n", bins[i]);
    }
    cudaFree(d_bins);
    return 0;
}
