// A 3-D copy's extent has its width in elements.
#include <cstdio>

__global__ void corner(cudaPitchedPtr v) {
    char* row = (char*)v.ptr + (1 * v.ysize + 2) * v.pitch;
    printf("%g\n", ((float*)row)[4]);
}

int main() {
    float host[2][3][5];
    for (int i = 0; i < 30; ++i) {
        host[i / 15][i / 5 % 3][i % 5] = i;
    }
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, make_cudaExtent(5 * sizeof(float), 3, 2));
    cudaMemcpy3DParms p = {0};
    p.srcPtr = make_cudaPitchedPtr(host, 5 * sizeof(float), 5, 3);
    p.dstPtr = volume;
    p.kind = cudaMemcpyHostToDevice;
#ifdef FIXED
    p.extent = make_cudaExtent(5 * sizeof(float), 3, 2);
#else
    p.extent = make_cudaExtent(5, 3, 2);
#endif
    cudaMemcpy3D(&p); // expect: error partial-element
    corner<<<1, 1>>>(volume);
    cudaDeviceSynchronize();
    cudaFree(volume.ptr);
    return 0;
}
