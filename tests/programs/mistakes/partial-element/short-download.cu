// The download's size is in elements, and the host prints what never came.
#include <cstdio>

__global__ void ramp(double* v) {
    v[threadIdx.x] = threadIdx.x * 0.25;
}

int main() {
    const int n = 20;
    double* h = new double[n];
    double* d;
    cudaMalloc(&d, n * sizeof(double));
    ramp<<<1, n>>>(d);
#ifdef FIXED
    cudaMemcpy(h, d, n * sizeof(double), cudaMemcpyDeviceToHost);
#else
    cudaMemcpy(h, d, n, cudaMemcpyDeviceToHost); // expect: error partial-element
#endif
    double sum = 0;
    for (int i = 0; i < n; ++i) {
        sum += h[i];
    }
    printf("%g\n", sum);
    cudaFree(d);
    delete[] h;
    return 0;
}
