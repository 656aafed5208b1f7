// A volume is cleared, filled in part, changed and cropped by 3-D calls.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t status = (call);                                                               \
        if (status != cudaSuccess) {                                                               \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

__global__ void bump(cudaPitchedPtr v) {
    char* slice = (char*)v.ptr + blockIdx.z * v.pitch * v.ysize;
    ((float*)(slice + threadIdx.y * v.pitch))[threadIdx.x] += 0.5f;
}

int main() {
    const int w = 5, h = 4, d = 3;
    const size_t cell = sizeof(float);
    cudaExtent extent = make_cudaExtent(w * cell, h, d);
    cudaPitchedPtr v;
    CHECK(cudaMalloc3D(&v, extent));
    CHECK(cudaMemset3D(v, 0, extent));
    std::vector<float> host(w * h * (d - 1));
    std::iota(host.begin(), host.end(), 1.0f);
    cudaMemcpy3DParms up = {0};
    up.srcPtr = make_cudaPitchedPtr(host.data(), w * cell, w, h);
    up.dstPtr = v;
    up.dstPos = make_cudaPos(0, 0, 1);
    up.extent = make_cudaExtent(w * cell, h, d - 1);
    up.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&up));
    bump<<<dim3(1, 1, d), dim3(w, h)>>>(v);
    float crop[2][2][3];
    cudaMemcpy3DParms down = {0};
    down.srcPtr = v;
    down.srcPos = make_cudaPos(cell, 2, 0);
    down.dstPtr = make_cudaPitchedPtr(crop, 3 * cell, 3, 2);
    down.extent = make_cudaExtent(3 * cell, 2, 2);
    down.kind = cudaMemcpyDeviceToHost;
    CHECK(cudaMemcpy3DAsync(&down));
    CHECK(cudaDeviceSynchronize());
    // The slices also follow each other as rows of one tall matrix.
    float all[d * h][w];
    CHECK(cudaMemcpy2D(all, w * cell, v.ptr, v.pitch, w * cell, d * h, cudaMemcpyDeviceToHost));
    printf("%g %g %g\n", crop[0][0][0], crop[1][1][2], all[d * h - 1][w - 1]);
    CHECK(cudaFree(v.ptr));
    return 0;
}
