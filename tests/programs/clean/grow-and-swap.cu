// Buffers are swapped, freed and allocated again under the same names.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

__global__ void grow(const int* in, int* out) {
    out[2 * threadIdx.x] = in[threadIdx.x];
    out[2 * threadIdx.x + 1] = in[threadIdx.x] + 1;
}

int main() {
    int n = 1;
    int *now, *next = nullptr;
    cudaMalloc(&now, sizeof(int));
    cudaMemset(now, 0, sizeof(int));
    for (int round = 0; round < 6; ++round) {
        cudaFree(next);
        cudaMalloc(&next, 2 * n * sizeof(int));
        grow<<<1, n>>>(now, next);
        std::swap(now, next);
        n *= 2;
    }
    int* out = (int*)malloc(sizeof(int));
    out = (int*)realloc(out, n * sizeof(int));
    cudaMemcpy(out, now, n * sizeof(int), cudaMemcpyDeviceToHost);
    int copy[n];
    cudaMemcpy(copy, now, n * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d %d\n", out[n - 1], copy[21]);
    free(out);
    cudaFree(now);
    cudaFree(next);
    return 0;
}
