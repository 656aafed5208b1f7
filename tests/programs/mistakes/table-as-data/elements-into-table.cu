// A 2-D array's elements are uploaded into the device's table of rows.
#include <cstdio>

__global__ void diagonal(double** m, double* out) {
    out[threadIdx.x] = m[threadIdx.x][threadIdx.x];
}

int main() {
    double m[2][2] = {{1, 2}, {3, 4}};
    double* rows[2];
    double** d_m;
    double* d_out;
    cudaMalloc(&d_m, sizeof rows);
    cudaMalloc(&d_out, 2 * sizeof(double));
    for (int y = 0; y < 2; ++y) {
        cudaMalloc(&rows[y], sizeof m[y]);
    }
    cudaMemcpy(d_m, rows, sizeof rows, cudaMemcpyHostToDevice);
    for (int y = 0; y < 2; ++y) {
#ifdef FIXED
        cudaMemcpy(rows[y], m[y], sizeof m[y], cudaMemcpyHostToDevice);
#else
        cudaMemcpy(d_m + y, m[y], sizeof m[y], // expect: error table-as-data
                   cudaMemcpyHostToDevice);
#endif
    }
    diagonal<<<1, 2>>>(d_m, d_out);
    double out[2] = {};
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    printf("%g %g\n", out[0], out[1]);
    cudaFree(rows[0]);
    cudaFree(rows[1]);
    cudaFree(d_m);
    cudaFree(d_out);
    return 0;
}
