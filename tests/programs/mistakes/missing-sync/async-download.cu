// A pinned buffer is summed before its download has been waited for.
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

__global__ void ramp(int* v) {
    v[threadIdx.x] = threadIdx.x;
}

int main() {
    const int n = 32;
    int *h, *d;
    cudaStream_t s;
    CHECK(cudaStreamCreate(&s));
    CHECK(cudaMallocHost(&h, n * sizeof(int)));
    CHECK(cudaMalloc(&d, n * sizeof(int)));
    ramp<<<1, n, 0, s>>>(d);
    CHECK(cudaMemcpyAsync(h, d, n * sizeof(int), cudaMemcpyDeviceToHost, s));
#ifdef FIXED
    CHECK(cudaStreamSynchronize(s));
#endif
    int sum = 0;
    for (int i = 0; i < n; ++i) {
        sum += h[i]; // expect: error missing-sync
    }
    printf("%d\n", sum);
    CHECK(cudaStreamDestroy(s));
    CHECK(cudaFreeHost(h));
    CHECK(cudaFree(d));
    return 0;
}
