// The size of the download is that of the pointer.
#include <cstdio>
#include <cstdlib>

__global__ void count(int* out) {
    out[threadIdx.x] = threadIdx.x;
}

int main() {
    int* h = (int*)calloc(16, sizeof(int));
    int* d;
    cudaMalloc(&d, 16 * sizeof(int));
    count<<<1, 16>>>(d);
#ifdef FIXED
    cudaMemcpy(h, d, 16 * sizeof(*h), cudaMemcpyDeviceToHost);
#else
    cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost); // expect: error partial-element
#endif
    printf("%d\n", h[15]);
    cudaFree(d);
    free(h);
    return 0;
}
