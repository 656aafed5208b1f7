// The upload's source and destination are swapped.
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

__global__ void square(float* v) {
    v[threadIdx.x] *= v[threadIdx.x];
}

int main() {
    const size_t bytes = 8 * sizeof(float);
    float* h = (float*)malloc(bytes);
    for (int i = 0; i < 8; ++i) {
        h[i] = i;
    }
    float* d;
    CHECK(cudaMalloc(&d, bytes));
#ifdef FIXED
    CHECK(cudaMemcpy(d, h, bytes, cudaMemcpyHostToDevice));
#else
    CHECK(cudaMemcpy(h, d, bytes, cudaMemcpyHostToDevice)); // expect: error copy-direction
#endif
    square<<<1, 8>>>(d);
    CHECK(cudaMemcpy(h, d, bytes, cudaMemcpyDeviceToHost));
    printf("%g\n", h[7]);
    CHECK(cudaFree(d));
    free(h);
    return 0;
}
