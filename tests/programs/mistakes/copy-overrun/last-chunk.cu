// The last chunk of a streamed upload is as long as the others.
#include <cstdio>

__global__ void bump(int* v) {
    v[threadIdx.x] += 1;
}

int main() {
    const int n = 50, chunk = 16;
    int *h, *d;
    cudaMallocHost(&h, n * sizeof(int));
    cudaMalloc(&d, n * sizeof(int));
    for (int i = 0; i < n; ++i) {
        h[i] = i;
    }
    cudaStream_t s;
    cudaStreamCreate(&s);
    for (int at = 0; at < n; at += chunk) {
#ifdef FIXED
        int count = n - at < chunk ? n - at : chunk;
#else
        int count = chunk;
#endif
        size_t bytes = count * sizeof(int);
        cudaMemcpyAsync(d + at, h + at, bytes, cudaMemcpyHostToDevice, // expect: error copy-overrun
                        s);
        bump<<<1, count, 0, s>>>(d + at);
    }
    cudaStreamSynchronize(s);
    cudaMemcpy(h, d, n * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d\n", h[n - 1]);
    cudaStreamDestroy(s);
    cudaFreeHost(h);
    cudaFree(d);
    return 0;
}
