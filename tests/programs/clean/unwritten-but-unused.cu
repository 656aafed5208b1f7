// Never-written bytes are copied in every way, and never used.
#include <cstdio>
#include <cstdlib>
#include <cstring>

__global__ void evens(int* v) {
    v[2 * threadIdx.x] = threadIdx.x;
}

__global__ void copyAll(const int* in, int* out) {
    out[threadIdx.x] = in[threadIdx.x];
}

int main() {
    const int n = 16;
    const size_t bytes = n * sizeof(int);
    int *a, *b, *c;
    cudaMalloc(&a, bytes);
    cudaMalloc(&b, bytes);
    cudaMalloc(&c, bytes);
    // The host's buffer is uploaded before anything has filled it.
    int* h = (int*)malloc(bytes);
    cudaMemcpy(c, h, bytes, cudaMemcpyHostToDevice);
    evens<<<1, n / 2>>>(a);
    cudaMemcpy(b, a, bytes, cudaMemcpyDeviceToDevice);
    copyAll<<<1, n>>>(b, c);
    cudaMemcpy(h, c, bytes, cudaMemcpyDeviceToHost);
    int kept[n];
    memcpy(kept, h, bytes);
    int sum = 0;
    for (int i = 0; i < n; i += 2) {
        sum += kept[i];
    }
    h[1] = 5;
    printf("%d %d\n", sum, h[1]);
    free(h);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
    return 0;
}
