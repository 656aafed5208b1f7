// A plain allocation is copied with pitches of the program's own choice.
#include <cstdio>

int main() {
    const int n = 4, lead = 6;
    const size_t cell = sizeof(double);
    double m[n][n];
    for (int i = 0; i < n * n; ++i) {
        m[i / n][i % n] = i;
    }
    double* d;
    cudaMalloc(&d, n * lead * cell);
    cudaMemcpy2D(d, lead * cell, m, n * cell, n * cell, n, cudaMemcpyHostToDevice);
    double diagonal[n];
    cudaMemcpy2D(diagonal, cell, d, (lead + 1) * cell, cell, n, cudaMemcpyDeviceToHost);
    // The last row needs no room after it.
    double* tight;
    cudaMalloc(&tight, ((n - 1) * lead + n) * cell);
    cudaMemcpy2D(tight, lead * cell, d, lead * cell, n * cell, n, cudaMemcpyDeviceToDevice);
    double flat[2 * lead];
    cudaMemcpy(flat, tight, sizeof flat, cudaMemcpyDeviceToHost);
    printf("%g %g %g\n", diagonal[1], diagonal[3], flat[lead + 2]);
    cudaFree(d);
    cudaFree(tight);
    return 0;
}
