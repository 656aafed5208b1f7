// A table in constant memory is uploaded with the element's size.
#include <cstdio>

__constant__ short* channels[3];

__global__ void fill() {
    channels[blockIdx.x][threadIdx.x] = blockIdx.x * 100 + threadIdx.x;
}

int main() {
    short* planes[3];
    for (short*& plane : planes) {
        cudaMalloc(&plane, 8 * sizeof(short));
    }
#ifdef FIXED
    cudaMemcpyToSymbol(channels, planes, 3 * sizeof(short*));
#else
    cudaMemcpyToSymbol(channels, planes, 3 * sizeof(short)); // expect: error partial-pointer
#endif
    fill<<<3, 8>>>();
    short out[8] = {};
    cudaMemcpy(out, planes[2], sizeof out, cudaMemcpyDeviceToHost);
    printf("%d\n", out[7]);
    for (short* plane : planes) {
        cudaFree(plane);
    }
    return 0;
}
