// A managed result is read straight after the launch.
#include <iostream>

__global__ void add(int n, const float* x, float* y) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        y[i] += x[i];
    }
}

int main() {
    const int n = 100;
    float *x, *y;
    cudaMallocManaged(&x, n * sizeof(float));
    cudaMallocManaged(&y, n * sizeof(float));
    for (int i = 0; i < n; ++i) {
        x[i] = 1;
        y[i] = 2;
    }
    add<<<1, 32>>>(n, x, y);
#ifdef FIXED
    cudaDeviceSynchronize();
#endif
    std::cout << y[n - 1] << std::endl; // expect: error missing-sync
    cudaFree(x);
    cudaFree(y);
    return 0;
}
