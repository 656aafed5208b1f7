// A table of rows is uploaded as if it were the matrix; the sizes happen to agree.
#include <cstdio>
#include <cstdlib>

__global__ void negate(float* m) {
    m[threadIdx.x] = -m[threadIdx.x];
}

int main() {
    const int rows = 4, cols = 2;
    const size_t line = cols * sizeof(float);
    float** m = (float**)malloc(rows * sizeof(float*));
    for (int y = 0; y < rows; ++y) {
        m[y] = (float*)malloc(line);
        for (int x = 0; x < cols; ++x) {
            m[y][x] = y * cols + x;
        }
    }
    float* d_m;
    cudaMalloc(&d_m, rows * line);
#ifdef FIXED
    for (int y = 0; y < rows; ++y) {
        cudaMemcpy(d_m + y * cols, m[y], line, cudaMemcpyHostToDevice);
    }
#else
    cudaMemcpy(d_m, m, rows * line, cudaMemcpyHostToDevice); // expect: error table-as-data
#endif
    negate<<<1, rows * cols>>>(d_m);
    float out[rows * cols];
    cudaMemcpy(out, d_m, sizeof out, cudaMemcpyDeviceToHost);
    printf("%g\n", out[7]);
    for (int y = 0; y < rows; ++y) {
        free(m[y]);
    }
    free(m);
    cudaFree(d_m);
    return 0;
}
