// Cooperative launches. Registers, local arrays and shared memory last across a grid's barrier.
#include <cooperative_groups.h>
#include <cstdio>

namespace cg = cooperative_groups;
constexpr int blocks = 6, threads = 48, count = blocks * threads;

__global__ void smooth(int* from, int* to, int rounds) {
    cg::grid_group grid = cg::this_grid();
    __shared__ int first[threads];
    const int i = grid.thread_rank();
    int history[4] = {};
    first[threadIdx.x] = from[i];
    for (int round = 0; round < rounds; ++round) {
        __syncthreads();
        history[round % 4] = to[i] =
            (from[(i + count - 50) % count] + from[(i + 70) % count]) % 1000;
        grid.sync();
        int* const other = from;
        from = to;
        to = other;
    }
    from[i] += first[threads - 1 - threadIdx.x] + history[i % 4];
}

__device__ int sumOverGrid(const cg::grid_group& grid, int value, int* total) {
    atomicAdd(total, value);
    cg::sync(grid);
    return *total;
}

__global__ void share(const int* cells, int* total) {
    const auto grid = cg::this_grid();
    const int sum = sumOverGrid(grid, cells[grid.thread_rank()], total);
    if (grid.thread_rank() == 0) {
        printf("sum %d, valid %d\n", sum, grid.is_valid());
    }
}

int main() {
    int *a, *b, rounds = 6;
    cudaMallocManaged(&a, count * sizeof(int));
    cudaMalloc(&b, count * sizeof(int));
    for (int i = 0; i < count; ++i) {
        a[i] = i * i % 97;
    }
    void* arguments[] = {&a, &b, &rounds};
    cudaLaunchCooperativeKernel((void*)smooth, blocks, threads, arguments);
    cudaMemset(b, 0, sizeof(int));
    cudaLaunchCooperativeKernel(share, dim3(blocks), dim3(threads), arguments, 0, 0);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
    printf("%d %d %d\n", a[0], a[100], a[count - 1]);
    cudaFree(a);
    cudaFree(b);
}
