// The guard lets thread n through.
#include <cstdio>
#include <vector>

__global__ void saxpy(int n, float a, const float* x, float* y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    bool inside = i < n;
#else
    bool inside = i <= n;
#endif
    if (inside) {
        y[i] = a * x[i] + y[i]; // expect: error out-of-bounds
    }
}

int main() {
    const int n = 100;
    size_t bytes = n * sizeof(float);
    std::vector<float> x(n, 1.0f), y(n, 2.0f);
    float *d_x, *d_y;
    cudaMalloc(&d_x, bytes);
    cudaMalloc(&d_y, bytes);
    cudaMemcpy(d_x, x.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d_y, y.data(), bytes, cudaMemcpyHostToDevice);
    saxpy<<<(n + 31) / 32, 32>>>(n, 3.0f, d_x, d_y);
    cudaMemcpy(y.data(), d_y, bytes, cudaMemcpyDeviceToHost);
    printf("%g\n", y[n - 1]);
    cudaFree(d_x);
    cudaFree(d_y);
    return 0;
}
