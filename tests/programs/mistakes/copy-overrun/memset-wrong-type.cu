// A buffer of bytes is cleared as if it held ints.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t status = (call);                                                               \
        if (status != cudaSuccess) {                                                               \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

__global__ void mark(unsigned char* seen) {
    seen[threadIdx.x * 3] = 1;
}

int main() {
    const int n = 30;
    unsigned char* d_seen;
    CHECK(cudaMalloc(&d_seen, n));
#ifdef FIXED
    CHECK(cudaMemset(d_seen, 0, n));
#else
    CHECK(cudaMemset(d_seen, 0, n * sizeof(int))); // expect: error copy-overrun
#endif
    mark<<<1, 10>>>(d_seen);
    std::vector<unsigned char> seen(n);
    CHECK(cudaMemcpy(seen.data(), d_seen, n, cudaMemcpyDeviceToHost));
    printf("%d\n", std::accumulate(seen.begin(), seen.end(), 0));
    CHECK(cudaFree(d_seen));
    return 0;
}
