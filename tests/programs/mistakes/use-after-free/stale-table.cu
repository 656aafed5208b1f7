// A row is replaced by a longer one, but the device's table keeps the old address.
#include <cstdio>

__global__ void fill(int** rows) {
    int* row = rows[threadIdx.x];
    row[0] = threadIdx.x + 10; // expect: error use-after-free
}

int main() {
    int* rows[2];
    int** d_rows;
    cudaMalloc(&d_rows, sizeof rows);
    for (int y = 0; y < 2; ++y) {
        cudaMalloc(&rows[y], 4 * sizeof(int));
    }
    cudaMemcpy(d_rows, rows, sizeof rows, cudaMemcpyHostToDevice);
    int* longer;
    cudaMalloc(&longer, 8 * sizeof(int));
    cudaFree(rows[1]);
    rows[1] = longer;
#ifdef FIXED
    cudaMemcpy(d_rows, rows, sizeof rows, cudaMemcpyHostToDevice);
#endif
    fill<<<1, 2>>>(d_rows);
    int first = 0;
    cudaMemcpy(&first, rows[1], sizeof first, cudaMemcpyDeviceToHost);
    printf("%d\n", first);
    cudaFree(rows[0]);
    cudaFree(rows[1]);
    cudaFree(d_rows);
    return 0;
}
