// Pinned memory is given to cudaFree.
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
    v[threadIdx.x] = 3 * threadIdx.x;
}

int main() {
    int *h, *d;
    CHECK(cudaHostAlloc(&h, 8 * sizeof(int), cudaHostAllocDefault));
    CHECK(cudaMalloc(&d, 8 * sizeof(int)));
    ramp<<<1, 8>>>(d);
    CHECK(cudaMemcpy(h, d, 8 * sizeof(int), cudaMemcpyDeviceToHost));
    printf("%d\n", h[7]);
    CHECK(cudaFree(d));
#ifdef FIXED
    CHECK(cudaFreeHost(h));
#else
    CHECK(cudaFree(h)); // expect: error bad-free
#endif
    return 0;
}
