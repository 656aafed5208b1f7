// The allocation and the copy agree on a width that counts elements.
#include <cstdio>

__global__ void bump(float* m, size_t pitch) {
    ((float*)((char*)m + threadIdx.y * pitch))[threadIdx.x] += 1;
}

int main() {
    float h[4][8] = {}, *d;
    size_t pitch;
#ifdef FIXED
    const size_t width = sizeof h[0];
#else
    const size_t width = 8;
#endif
    const cudaMemcpyKind up = cudaMemcpyHostToDevice;
    cudaMallocPitch(&d, &pitch, width, 4);
    cudaMemcpy2D(d, pitch, h, sizeof h[0], width, 4, up); // expect: error partial-element
    bump<<<1, dim3(8, 4)>>>(d, pitch);
    cudaMemcpy2D(h, sizeof h[0], d, pitch, width, 4, cudaMemcpyDeviceToHost);
    printf("%g\n", h[3][7]);
    cudaFree(d);
    return 0;
}
