// Add up the rows of a square matrix, and then its columns.
#include <cstdio>

#define N 8

__global__ void sumRows(int* m, int* sums) {
    int r = threadIdx.x, sum = 0;
    for (int k = 0; k < N; k++)
        sum += m[r * N + k];
    sums[r] = sum;
}

__global__ void sumColumns(int* m, int* sums) {
    int c = threadIdx.x, sum = 0;
    for (int k = 0; k < N; k++)
        sum += m[k * N + c];
    sums[c] = sum;
}

int main() {
    int matrix[N][N], sums[N], wrong = 0;
    for (int r = 0; r < N; r++)
        for (int c = 0; c < N; c++)
            matrix[r][c] = r * N + c;

    int *d_m, *d_sums;
    cudaMalloc(&d_m, sizeof matrix);
    cudaMalloc(&d_sums, sizeof sums);
    cudaMemcpy(d_m, matrix, sizeof matrix,
               cudaMemcpyHostToDevice);

    sumRows<<<1, N>>>(d_m, d_sums);
    cudaMemcpy(sums, d_sums, sizeof sums, cudaMemcpyDeviceToHost);
    const int triangle = N * (N - 1) / 2;
    for (int r = 0; r < N; r++)
        wrong += sums[r] != r * N * N + triangle;

    sumColumns<<<1, N>>>(d_m, d_sums);
    cudaMemcpy(sums, d_sums, sizeof sums, cudaMemcpyDeviceToHost);
    for (int c = 0; c < N; c++)
        wrong += sums[c] != N * triangle + c * N;

    cudaFree(d_m);
    cudaFree(d_sums);

    cudaError_t error = cudaGetLastError();
    printf("%d wrong, %s\n", wrong, cudaGetErrorString(error));
    return wrong > 0 || error != cudaSuccess;
}
