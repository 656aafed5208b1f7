// The table is freed, but not its rows.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t status = (call);                                                               \
        if (status != cudaSuccess) {                                                               \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

__global__ void fill(float** m) {
    m[blockIdx.x][threadIdx.x] = blockIdx.x + threadIdx.x;
}

int main() {
    std::vector<float*> rows(4);
    for (float*& row : rows) {
        CHECK(cudaMalloc(&row, 5 * sizeof(float))); // expect: warning leak
    }
    float** d_m;
    CHECK(cudaMalloc(&d_m, 4 * sizeof(float*)));
    CHECK(cudaMemcpy(d_m, rows.data(), 4 * sizeof(float*), cudaMemcpyHostToDevice));
    fill<<<4, 5>>>(d_m);
    float last[5];
    CHECK(cudaMemcpy(last, rows[3], sizeof last, cudaMemcpyDeviceToHost));
    printf("%g\n", last[4]);
#ifdef FIXED
    for (float* row : rows) {
        CHECK(cudaFree(row));
    }
#endif
    CHECK(cudaFree(d_m));
    return 0;
}
