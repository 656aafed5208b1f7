// Add up each row of a triangle of numbers.
#include <cstdio>

#define ROWS 4

__global__ void addUp(int** table, int* sums) {
    int r = threadIdx.x, sum = 0;
    for (int c = 0; c <= r; c++)
        sum += table[r][c];
    sums[r] = sum;
}

int main() {
    int* h_rows[ROWS];
    for (int r = 0; r < ROWS; r++) {
        h_rows[r] = new int[r + 1];
        for (int c = 0; c <= r; c++)
            h_rows[r][c] = 10 * r + c;
    }

    int* rows[ROWS];
    for (int r = 0; r < ROWS; r++) {
        size_t bytes = (r + 1) * sizeof(int);
        cudaMalloc(&rows[r], bytes);
        cudaMemcpy(rows[r], h_rows[r], bytes,
                   cudaMemcpyHostToDevice);
    }
    int** d_table;
    cudaMalloc(&d_table, sizeof rows);
    cudaMemcpy(d_table, rows, sizeof rows,
               cudaMemcpyHostToDevice);

    int sums[ROWS] = {}, *d_sums;
    cudaMalloc(&d_sums, sizeof sums);
    addUp<<<1, ROWS>>>(d_table, d_sums);
    cudaMemcpy(sums, d_sums, sizeof sums, cudaMemcpyDeviceToHost);

    int wrong = 0;
    for (int r = 0; r < ROWS; r++) {
        wrong += sums[r] != 21 * r * (r + 1) / 2;
        cudaFree(rows[r]);
        delete[] h_rows[r];
    }
    cudaFree(d_table);
    cudaFree(d_sums);

    cudaError_t error = cudaGetLastError();
    printf("%d wrong, %s\n", wrong, cudaGetErrorString(error));
    return wrong > 0 || error != cudaSuccess;
}
