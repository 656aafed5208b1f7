#include <cstdio>

#define ROWS 3
const int COLS = 4;

struct Pair {
    int count;
    float* values;
};

__global__ void twice(float* cells, size_t pitch) {
    float* row = (float*)((char*)cells + threadIdx.y * pitch);
    row[threadIdx.x] *= 2;
}

int main() {
    float host[ROWS][COLS];
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            host[r][c] = 10 * r + c + 1;
    Pair pair = {COLS, new float[COLS]{7.5f}};
    float* d_rows[ROWS];
    for (int r = 0; r < ROWS; r++)
        cudaMalloc(&d_rows[r], (r + 1) * sizeof(float));
    float* d_a;
    size_t pitch, width = COLS * sizeof(float);
    cudaMallocPitch(&d_a, &pitch, width, ROWS);
    cudaMemcpy2D(d_a, pitch, host, width, width, ROWS, cudaMemcpyHostToDevice);
    twice<<<1, dim3(COLS, ROWS)>>>(d_a, pitch);
    cudaMemcpy2D(host, width, d_a, pitch, width, ROWS, cudaMemcpyDeviceToHost);
    printf("first %g\nlast %g\n", host[0][0], host[ROWS - 1][COLS - 1]);
    for (int r = 0; r < ROWS; r++)
        cudaFree(d_rows[r]);
    cudaFree(d_a);
    delete[] pair.values;
}
