// Send a table of rows to the GPU, double it, and fetch it.
#include <cstdio>
#include <cstring>

#define ROWS 5
#define COLS 3

__global__ void twice(float** table) {
    table[blockIdx.x][threadIdx.x] *= 2;
}

int main() {
    const size_t rowBytes = COLS * sizeof(float);
    float sent[ROWS][COLS];
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            sent[r][c] = r * COLS + c + 1;

    float* rows[ROWS];
    for (int r = 0; r < ROWS; r++)
        cudaMalloc(&rows[r], rowBytes);
    float** d_table;
    cudaMalloc(&d_table, ROWS * sizeof(float*));
    cudaMemcpy(d_table, rows, ROWS * sizeof(float*),
               cudaMemcpyHostToDevice);

    for (int r = 0; r < ROWS; r++)
        cudaMemset(rows[r], 0, rowBytes);
    for (int r = 0; r < ROWS; r++)
        cudaMemcpy(rows[r], sent[r], rowBytes,
                   cudaMemcpyHostToDevice);

    twice<<<ROWS, COLS>>>(d_table);

    float** back = new float*[ROWS];
    for (int r = 0; r < ROWS; r++)
        back[r] = new float[COLS];
    for (int r = 0; r < ROWS; r++)
        cudaMemcpy(back[r], rows[r], rowBytes,
                   cudaMemcpyDeviceToHost);

    int wrong = 0;
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            wrong += back[r][c] != 2 * sent[r][c];

    for (int r = 0; r < ROWS; r++) {
        cudaFree(rows[r]);
        delete[] back[r];
    }
    cudaFree(d_table);
    delete[] back;

    cudaError_t error = cudaGetLastError();
    printf("%d wrong, %s\n", wrong, cudaGetErrorString(error));
    return wrong > 0 || error != cudaSuccess;
}
