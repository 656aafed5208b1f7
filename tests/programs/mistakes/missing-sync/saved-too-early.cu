// The image is written to a file while the kernel may still be drawing it.
#include <cstdio>

__global__ void draw(char* image) {
    image[threadIdx.x] = 'a' + threadIdx.x;
}

int main() {
    char* image;
    cudaMallocManaged(&image, 8);
    draw<<<1, 8>>>(image);
#ifdef FIXED
    cudaDeviceSynchronize();
#endif
    fwrite(image, 1, 8, stdout); // expect: error missing-sync
    cudaFree(image);
    return 0;
}
