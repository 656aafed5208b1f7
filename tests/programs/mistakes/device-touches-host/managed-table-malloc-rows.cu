// The table is managed, but its rows come from malloc.
#include <cstdio>
#include <cstdlib>

template <class T>
__device__ void put(T** grid, int y, int x, T value) {
    T* row = grid[y];
    row[x] = value; // expect: error device-touches-host
}

__global__ void fill(long** grid) {
    put<long>(grid, blockIdx.x, threadIdx.x, blockIdx.x * 10 + threadIdx.x);
}

int main() {
    const int rows = 3, cols = 4;
    long** grid;
    cudaMallocManaged(&grid, rows * sizeof(long*));
    for (int y = 0; y < rows; ++y) {
#ifdef FIXED
        cudaMallocManaged(&grid[y], cols * sizeof(long));
#else
        grid[y] = (long*)malloc(cols * sizeof(long));
#endif
    }
    fill<<<rows, cols>>>(grid);
    if (cudaDeviceSynchronize() != cudaSuccess) {
        return 1;
    }
    printf("%ld\n", grid[2][3]);
    for (int y = 0; y < rows; ++y) {
        cudaFree(grid[y]);
    }
    cudaFree(grid);
    return 0;
}
