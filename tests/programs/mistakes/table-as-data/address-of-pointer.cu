// One double is downloaded into the pointer variable itself.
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

__global__ void answer(double* out) {
    *out = 6.25;
}

int main() {
    double* result = (double*)malloc(sizeof(double));
    double* d_result;
    CHECK(cudaMalloc(&d_result, sizeof(double)));
    answer<<<1, 1>>>(d_result);
#ifdef FIXED
    CHECK(cudaMemcpy(result, d_result, sizeof(double), cudaMemcpyDeviceToHost));
#else
    CHECK(cudaMemcpy(&result, d_result, sizeof(double), // expect: error table-as-data
                     cudaMemcpyDeviceToHost));
#endif
    printf("%g\n", *result);
    CHECK(cudaFree(d_result));
    free(result);
    return 0;
}
