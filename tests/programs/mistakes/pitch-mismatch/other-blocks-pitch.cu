// A wide block is copied with the pitch of a narrow one.
#include <cstdio>

__global__ void fill(char* base, size_t pitch) {
    ((int*)(base + blockIdx.x * pitch))[threadIdx.x] = blockIdx.x * 1000 + threadIdx.x;
}

int main() {
    const int h = 3;
    const size_t line = 8 * sizeof(int);
    char *wide, *crop;
    size_t widePitch, cropPitch;
    cudaMallocPitch(&wide, &widePitch, 200 * sizeof(int), h);
    cudaMallocPitch(&crop, &cropPitch, line, h);
    fill<<<h, 200>>>(wide, widePitch);
#ifdef FIXED
    size_t from = widePitch;
#else
    size_t from = cropPitch;
#endif
    cudaMemcpy2D(crop, cropPitch, wide, from, line, h, // expect: error pitch-mismatch
                 cudaMemcpyDeviceToDevice);
    int out[h][8];
    cudaMemcpy2D(out, line, crop, cropPitch, line, h, cudaMemcpyDeviceToHost);
    printf("%d\n", out[2][7]);
    cudaFree(wide);
    cudaFree(crop);
    return 0;
}
