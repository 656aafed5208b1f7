// A difference reads one cell past the end of each row.
#include <cstdio>

__device__ float at(const float* m, size_t pitch, int x, int y) {
    const float* row = (const float*)((const char*)m + y * pitch);
    return row[x]; // expect: error padding-access
}

__global__ void slope(const float* m, size_t pitch, int w, float* out) {
    int x = threadIdx.x, y = blockIdx.x;
#ifdef FIXED
    int right = min(x + 1, w - 1);
#else
    int right = x + 1;
#endif
    out[y * w + x] = at(m, pitch, right, y) - at(m, pitch, x, y);
}

int main() {
    float m[2][4] = {{1, 2, 4, 8}, {1, 3, 9, 27}};
    float *d, *d_out;
    size_t pitch;
    cudaMallocPitch(&d, &pitch, sizeof m[0], 2);
    cudaMalloc(&d_out, sizeof m);
    cudaMemcpy2D(d, pitch, m, sizeof m[0], sizeof m[0], 2, cudaMemcpyHostToDevice);
    slope<<<2, 4>>>(d, pitch, 4, d_out);
    cudaMemcpy(m, d_out, sizeof m, cudaMemcpyDeviceToHost);
    printf("%g %g\n", m[1][2], m[1][3]);
    cudaFree(d);
    cudaFree(d_out);
    return 0;
}
