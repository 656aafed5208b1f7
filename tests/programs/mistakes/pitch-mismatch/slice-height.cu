// A 3-D upload describes the device's slices with the depth as their height.
#include <cstdio>
#include <numeric>
#include <vector>

__global__ void corner(cudaPitchedPtr v, int x, int y, int z) {
    char* row = (char*)v.ptr + (z * v.ysize + y) * v.pitch;
    printf("%g\n", ((float*)row)[x]);
}

int main() {
    const int w = 4, h = 3, d = 5;
    std::vector<float> host(w * h * d);
    std::iota(host.begin(), host.end(), 0.0f);
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, make_cudaExtent(w * sizeof(float), 8, d));
    cudaMemcpy3DParms p = {};
    p.srcPtr = make_cudaPitchedPtr(host.data(), w * sizeof(float), w, h);
#ifdef FIXED
    p.dstPtr = volume;
#else
    p.dstPtr = make_cudaPitchedPtr(volume.ptr, volume.pitch, w, d);
#endif
    p.extent = make_cudaExtent(w * sizeof(float), h, d);
    p.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&p); // expect: error pitch-mismatch
    corner<<<1, 1>>>(volume, w - 1, h - 1, d - 1);
    cudaDeviceSynchronize();
    cudaFree(volume.ptr);
    return 0;
}
