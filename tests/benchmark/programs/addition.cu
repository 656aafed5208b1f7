// Adds two vectors of n floats, and checks the result on the host.
#include "usage.h"

#include <vector>

__global__ void add(const float* a, const float* b, float* c, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        c[i] = a[i] + b[i];
    }
}

int main(int, char** words) {
    const double start = wallSeconds();
    const int n = atoi(words[1]);
    const size_t bytes = n * sizeof(float);
    std::vector<float> a(n), b(n), c(n);
    for (int i = 0; i < n; ++i) {
        a[i] = i % 1000;
        b[i] = 1;
    }
    float *da, *db, *dc;
    cudaMalloc(&da, bytes);
    cudaMalloc(&db, bytes);
    cudaMalloc(&dc, bytes);
    cudaMemcpy(da, a.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b.data(), bytes, cudaMemcpyHostToDevice);
    add<<<(n + 255) / 256, 256>>>(da, db, dc, n);
    cudaMemcpy(c.data(), dc, bytes, cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; ++i) {
        if (c[i] != i % 1000 + 1) {
            abort();
        }
    }
    cudaFree(da);
    cudaFree(db);
    cudaFree(dc);
    printUsage(start);
}
