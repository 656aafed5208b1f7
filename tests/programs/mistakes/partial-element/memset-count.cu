// Only a quarter of the bins is cleared.
#include <cstdio>

__global__ void tally(int* bins, int n) {
    atomicAdd(&bins[threadIdx.x % n], 1);
}

int main() {
    const int n = 16;
    int* d_bins;
    cudaMalloc(&d_bins, n * sizeof(int));
#ifdef FIXED
    cudaMemset(d_bins, 0, n * sizeof(int));
#else
    cudaMemset(d_bins, 0, n); // expect: error partial-element
#endif
    tally<<<1, 40>>>(d_bins, n);
    int bins[n];
    cudaMemcpy(bins, d_bins, sizeof bins, cudaMemcpyDeviceToHost);
    printf("%d %d\n", bins[0], bins[n - 1]);
    cudaFree(d_bins);
    return 0;
}
