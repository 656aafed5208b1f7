// An even number of row pointers is copied with sizeof(int), so half are missing.
#include <cstdio>

__global__ void fill(int** m) {
    m[blockIdx.x][threadIdx.x] = blockIdx.x + threadIdx.x;
}

int main() {
    const int n = 4;
    int* rows[n];
    for (int y = 0; y < n; ++y) {
        cudaMalloc(&rows[y], n * sizeof(int));
    }
    int** d_m;
    cudaMalloc(&d_m, n * sizeof(int*));
#ifdef FIXED
    cudaMemcpy(d_m, rows, n * sizeof(int*), cudaMemcpyHostToDevice);
#else
    cudaMemcpy(d_m, rows, n * sizeof(int), cudaMemcpyHostToDevice); // expect: error partial-pointer
#endif
    fill<<<n, n>>>(d_m);
    int last[n] = {};
    cudaMemcpy(last, rows[n - 1], sizeof last, cudaMemcpyDeviceToHost);
    printf("%d\n", last[n - 1]);
    for (int y = 0; y < n; ++y) {
        cudaFree(rows[y]);
    }
    cudaFree(d_m);
    return 0;
}
