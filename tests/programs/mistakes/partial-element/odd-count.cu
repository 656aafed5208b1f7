// Ten floats are uploaded as ten bytes, which cuts the third.
#include <cstdio>
#include <cstdlib>

__global__ void halve(float* v) {
    v[threadIdx.x] /= 2;
}

int main() {
    const int n = 10;
    float* h = (float*)malloc(n * sizeof(float));
    for (int i = 0; i < n; ++i) {
        h[i] = i;
    }
    float* d;
    cudaMalloc(&d, n * sizeof(float));
#ifdef FIXED
    cudaMemcpy(d, h, n * sizeof(float), cudaMemcpyHostToDevice);
#else
    cudaMemcpy(d, h, n, cudaMemcpyHostToDevice); // expect: error partial-element
#endif
    halve<<<1, n>>>(d);
    cudaMemcpy(h, d, n * sizeof(float), cudaMemcpyDeviceToHost);
    printf("%g\n", h[n - 1]);
    cudaFree(d);
    free(h);
    return 0;
}
