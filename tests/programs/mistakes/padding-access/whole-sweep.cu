// A kernel fills the whole block, padding and all.
#include <cstdio>

__global__ void fill(int* m, int stride, int w, int h) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    bool mine = i < stride * h && i % stride < w;
#else
    bool mine = i < stride * h;
#endif
    if (mine) {
        m[i] = 7; // expect: warning padding-access
    }
}

int main() {
    const int w = 10, h = 3;
    int out[h][w];
    int* d;
    size_t pitch;
    cudaMallocPitch(&d, &pitch, sizeof out[0], h);
    int stride = pitch / sizeof(int);
    fill<<<(stride * h + 63) / 64, 64>>>(d, stride, w, h);
    cudaMemcpy2D(out, sizeof out[0], d, pitch, sizeof out[0], h, cudaMemcpyDeviceToHost);
    printf("%d\n", out[2][9]);
    cudaFree(d);
    return 0;
}
