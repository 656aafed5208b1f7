// cudaMemcpyDefault in every direction, and every kind with managed memory.
#include <cstdio>

int main() {
    int a[6] = {1, 2, 3, 4, 5, 6}, b[6], c[6];
    int *d, *e, *pinned, *managed;
    size_t bytes = sizeof a;
    cudaMalloc(&d, bytes);
    cudaMalloc(&e, bytes);
    cudaMallocHost(&pinned, bytes);
    cudaMallocManaged(&managed, bytes);
    cudaMemcpy(d, a, bytes, cudaMemcpyDefault);
    cudaMemcpy(e, d, bytes, cudaMemcpyDefault);
    cudaMemcpy(pinned, e, bytes, cudaMemcpyDefault);
    cudaMemcpy(b, pinned, bytes, cudaMemcpyDefault);
    cudaMemcpy(c, b, bytes, cudaMemcpyHostToHost);
    cudaMemcpy(managed, c, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d, managed, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(e, managed, bytes, cudaMemcpyDeviceToDevice);
    cudaMemcpy(managed, e, bytes, cudaMemcpyDeviceToHost);
    cudaMemcpy(b, managed, bytes, cudaMemcpyDeviceToHost);
    cudaMemcpy2D(c, 4, d, 8, 4, 3, cudaMemcpyDefault);
    cudaMemcpy(d + 6, a + 6, 0, cudaMemcpyHostToDevice);
    printf("%d %d %s\n", b[5], c[2], cudaGetErrorName(cudaGetLastError()));
    cudaFree(d);
    cudaFree(e);
    cudaFree(managed);
    cudaFreeHost(pinned);
    return 0;
}
