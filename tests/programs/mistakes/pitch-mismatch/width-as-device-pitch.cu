// The upload gives the row's width as the device's pitch.
#include <cstdio>

__global__ void bump(float* m, size_t pitch) {
    float* row = (float*)((char*)m + blockIdx.x * pitch);
    row[threadIdx.x] += 1;
}

int main() {
    const int w = 7, h = 5;
    const size_t line = w * sizeof(float);
    float m[h][w];
    for (int y = 0; y < h; ++y) {
        for (int x = 0; x < w; ++x) {
            m[y][x] = y * w + x;
        }
    }
    float* d;
    size_t pitch;
    cudaMallocPitch((void**)&d, &pitch, line, h);
#ifdef FIXED
    cudaMemcpy2D(d, pitch, m, line, line, h, cudaMemcpyHostToDevice);
#else
    cudaMemcpy2D(d, line, m, line, line, h, cudaMemcpyHostToDevice); // expect: error pitch-mismatch
#endif
    bump<<<h, w>>>(d, pitch);
    cudaMemcpy2D(m, line, d, pitch, line, h, cudaMemcpyDeviceToHost);
    printf("%g\n", m[h - 1][w - 1]);
    cudaFree(d);
    return 0;
}
