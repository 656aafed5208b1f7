// The host waits for one stream and reads what the other writes.
#include <cstdio>

__global__ void fill(int* v, int value) {
    v[threadIdx.x] = value;
}

int main() {
    cudaStream_t streams[2];
    int* parts[2];
    for (int k = 0; k < 2; ++k) {
        cudaStreamCreate(&streams[k]);
        cudaMallocManaged(&parts[k], 8 * sizeof(int));
    }
    for (int k = 0; k < 2; ++k) {
        fill<<<1, 8, 0, streams[k]>>>(parts[k], k + 5);
    }
    for (int k = 0; k < 2; ++k) {
#ifdef FIXED
        cudaStreamSynchronize(streams[k]);
#else
        cudaStreamSynchronize(streams[0]);
#endif
        printf("%d\n", parts[k][7]); // expect: error missing-sync
    }
    for (int k = 0; k < 2; ++k) {
        cudaStreamDestroy(streams[k]);
        cudaFree(parts[k]);
    }
    return 0;
}
