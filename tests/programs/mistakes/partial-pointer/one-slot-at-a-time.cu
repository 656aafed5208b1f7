// Each pointer is stored in the table with sizeof(float).
#include <cstdio>
#include <vector>

__global__ void fill(float** m) {
    m[threadIdx.x][0] = threadIdx.x + 0.5f;
}

int main() {
    std::vector<float*> rows(3);
    float** d_m;
    cudaMalloc(&d_m, rows.size() * sizeof(float*));
    for (int y = 0; y < 3; ++y) {
        float* row;
        cudaMalloc(&row, sizeof(float));
        rows[y] = row;
#ifdef FIXED
        cudaMemcpy(&d_m[y], &row, sizeof row, cudaMemcpyHostToDevice);
#else
        cudaMemcpy(&d_m[y], &row, sizeof *row, // expect: error partial-pointer
                   cudaMemcpyHostToDevice);
#endif
    }
    fill<<<1, 3>>>(d_m);
    float x = 0;
    cudaMemcpy(&x, rows[2], sizeof x, cudaMemcpyDeviceToHost);
    printf("%g\n", x);
    for (float* row : rows) {
        cudaFree(row);
    }
    cudaFree(d_m);
    return 0;
}
