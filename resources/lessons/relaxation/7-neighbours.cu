// Heat spreads over a plate whose top edge stays at 100.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#define N 5

void check() {
    cudaError_t error = cudaGetLastError();
    if (error != cudaSuccess) {
        printf("%s\n", cudaGetErrorString(error));
        exit(1);
    }
}

__global__ void relax(float** t, int* done) {
    int r = threadIdx.y, c = threadIdx.x;
    if (r >= N || c >= N)
        return;
    float old = t[r][c];
    if (r > 0 && r < N - 1 && c > 0 && c < N - 1) {
        float sum = t[r][c - 1] + t[r][c + 1];
        sum += t[r - 1][c] + t[r + 1][c];
        t[r][c] = sum / 4;
    }
    if (fabsf(t[r][c] - old) < 0.01f)
        atomicExch(done, 1);
}

int main() {
    float plate[N][N] = {};
    for (int c = 0; c < N; c++)
        plate[0][c] = 100;

    float* rows[N];
    for (int r = 0; r < N; r++)
        cudaMalloc(&rows[r], N * sizeof(float));
    for (int r = 0; r < N; r++)
        cudaMemcpy(rows[r], plate[r], N * sizeof(float),
                   cudaMemcpyHostToDevice);
    float** d_table;
    cudaMalloc(&d_table, sizeof rows);
    cudaMemcpy(d_table, rows, sizeof rows,
               cudaMemcpyHostToDevice);
    int* d_done;
    cudaMalloc(&d_done, sizeof(int));

    dim3 block(N, N);
    int done = 0, sweeps = 0;
    while (!done && sweeps < 300) {
        done = 0;
        cudaMemcpy(d_done, &done, sizeof done,
                   cudaMemcpyHostToDevice);
        relax<<<1, block>>>(d_table, d_done);
        cudaMemcpy(&done, d_done, sizeof done,
                   cudaMemcpyDeviceToHost);
        check();
        sweeps++;
    }
    if (done)
        printf("Sweep %d: settled\n", sweeps);

    for (int r = 0; r < N; r++)
        cudaMemcpy(plate[r], rows[r], N * sizeof(float),
                   cudaMemcpyDeviceToHost);
    for (int r = 0; r < N; r++)
        cudaFree(rows[r]);
    cudaFree(d_table);
    cudaFree(d_done);
    check();

    // One edge in four is hot: the inner cells average 25.
    float mean = 0;
    for (int r = 1; r < N - 1; r++)
        for (int c = 1; c < N - 1; c++)
            mean += plate[r][c] / ((N - 2) * (N - 2));
    bool right = done && fabsf(mean - 25) < 0.5f;
    printf("Mean %.1f: %s\n", mean, right ? "right" : "wrong");
    return !right;
}
