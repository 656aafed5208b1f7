// A 2-D upload is called a download.
#include <cstdio>

int image[3][5] = {{1, 2, 3, 4, 5}, {6, 7, 8, 9, 10}, {11, 12, 13, 14, 15}};

__global__ void corner(const char* base, size_t pitch) {
    printf("%d\n", ((const int*)(base + 2 * pitch))[4]);
}

int main() {
    char* d;
    size_t pitch, line = sizeof image[0];
    cudaMallocPitch(&d, &pitch, line, 3);
#ifdef FIXED
    cudaMemcpyKind kind = cudaMemcpyHostToDevice;
#else
    cudaMemcpyKind kind = cudaMemcpyDeviceToHost;
#endif
    cudaMemcpy2D(d, pitch, image, line, line, 3, kind); // expect: error copy-direction
    corner<<<1, 1>>>(d, pitch);
    cudaDeviceSynchronize();
    cudaFree(d);
    return 0;
}
