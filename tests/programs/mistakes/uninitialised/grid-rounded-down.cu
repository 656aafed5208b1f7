// The grid is rounded down, and the host sums a tail that no thread wrote.
#include <cstdio>
#include <cstdlib>

__global__ void squares(int* v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        v[i] = i * i;
    }
}

int main() {
    const int n = 40, threads = 16;
    size_t bytes = n * sizeof(int);
    int* h = (int*)malloc(bytes);
    int* d;
    cudaMalloc(&d, bytes);
#ifdef FIXED
    squares<<<(n + threads - 1) / threads, threads>>>(d, n);
#else
    squares<<<n / threads, threads>>>(d, n);
#endif
    cudaMemcpy(h, d, bytes, cudaMemcpyDeviceToHost); // expect: warning uninitialised
    long sum = 0;
    for (int i = 0; i < n; ++i) {
        sum += h[i];
    }
    printf("%ld\n", sum);
    cudaFree(d);
    free(h);
    return 0;
}
