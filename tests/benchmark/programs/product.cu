// A tiled product of two n x n matrices. With a second argument, a CPU reference checks every cell.
#include "usage.h"

#include <vector>

constexpr int tile = 16;

__global__ void product(const float* a, const float* b, float* c, int n) {
    __shared__ float left[tile][tile], right[tile][tile];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
    float sum = 0;
    for (int first = 0; first < n; first += tile) {
        left[y][x] = a[row * n + first + x];
        right[y][x] = b[(first + y) * n + column];
        __syncthreads();
        for (int k = 0; k < tile; ++k) {
            sum += left[y][k] * right[k][x];
        }
        __syncthreads();
    }
    c[row * n + column] = sum;
}

int main(int count, char** words) {
    const double start = wallSeconds();
    const int n = atoi(words[1]);
    const size_t bytes = sizeof(float) * n * n;
    std::vector<float> a(n * n), b(n * n), c(n * n);
    for (int i = 0; i < n * n; ++i) {
        a[i] = i % 7;
        b[i] = i % 5;
    }
    float *da, *db, *dc;
    cudaMalloc(&da, bytes);
    cudaMalloc(&db, bytes);
    cudaMalloc(&dc, bytes);
    cudaMemcpy(da, a.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b.data(), bytes, cudaMemcpyHostToDevice);
    product<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(da, db, dc, n);
    cudaMemcpy(c.data(), dc, bytes, cudaMemcpyDeviceToHost);
    for (int row = 0; count > 2 && row < n; ++row) {
        for (int column = 0; column < n; ++column) {
            float sum = 0;
            for (int k = 0; k < n; ++k) {
                sum += a[row * n + k] * b[k * n + column];
            }
            if (sum != c[row * n + column]) {
                abort();
            }
        }
    }
    cudaFree(da);
    cudaFree(db);
    cudaFree(dc);
    printUsage(start);
}
