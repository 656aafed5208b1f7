// A pinned result is checked after cudaFreeHost.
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

int total(const int* v, int n) {
    int sum = 0;
    for (int i = 0; i < n; ++i) {
        sum += v[i]; // expect: error use-after-free
    }
    return sum;
}

__global__ void ramp(int* v) {
    v[threadIdx.x] = threadIdx.x;
}

int main() {
    int* h;
    CHECK(cudaMallocHost(&h, 10 * sizeof(int)));
    ramp<<<1, 10>>>(h);
    CHECK(cudaDeviceSynchronize());
#ifdef FIXED
    printf("%d\n", total(h, 10));
    CHECK(cudaFreeHost(h));
#else
    CHECK(cudaFreeHost(h));
    printf("%d\n", total(h, 10));
#endif
    return 0;
}
