// Keep one matrix row by row, and again column by column.
#include <cstdio>

#define ROWS 3
#define COLS 4

__global__ void reorder(float* byCols, float* byRows) {
    int r = blockIdx.x, c = threadIdx.x;
    byCols[c * ROWS + r] = byRows[r * COLS + c];
}

int main() {
    float matrix[ROWS][COLS];
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            matrix[r][c] = r * COLS + c;

    const size_t bytes = sizeof matrix;
    float *d_rows, *d_cols;
    cudaMalloc(&d_rows, bytes);
    cudaMemcpy(d_rows, matrix, bytes, cudaMemcpyHostToDevice);
    cudaMalloc(&d_cols, bytes);
    reorder<<<ROWS, COLS>>>(d_cols, d_rows);

    float columns[COLS][ROWS];
    cudaMemcpy(columns, d_cols, bytes, cudaMemcpyDeviceToHost);
    cudaFree(d_rows);
    cudaFree(d_cols);

    int wrong = 0;
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            wrong += columns[c][r] != matrix[r][c];

    cudaError_t error = cudaGetLastError();
    printf("%d wrong, %s\n", wrong, cudaGetErrorString(error));
    return wrong > 0 || error != cudaSuccess;
}
