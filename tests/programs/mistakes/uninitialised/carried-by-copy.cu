// A border that was never written is copied on the device and then used.
#include <cstdio>

__global__ void interior(double* v, int n) {
    int i = threadIdx.x;
    if (i > 0 && i < n - 1) {
        v[i] = i;
    }
}

__global__ void smooth(const double* v, double* out) {
    int i = threadIdx.x + 1;
    out[threadIdx.x] = v[i - 1] + v[i] + v[i + 1]; // expect: error uninitialised
}

int main() {
    const int n = 10;
    const size_t bytes = n * sizeof(double);
    double *d_next, *d_now, *d_out;
    cudaMalloc(&d_next, bytes);
    cudaMalloc(&d_now, bytes);
    cudaMalloc(&d_out, bytes);
#ifdef FIXED
    cudaMemset(d_next, 0, bytes);
#endif
    interior<<<1, n>>>(d_next, n);
    cudaMemcpy(d_now, d_next, bytes, cudaMemcpyDeviceToDevice);
    smooth<<<1, n - 2>>>(d_now, d_out);
    double out[n - 2];
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    printf("%g %g\n", out[0], out[n - 3]);
    cudaFree(d_next);
    cudaFree(d_now);
    cudaFree(d_out);
    return 0;
}
