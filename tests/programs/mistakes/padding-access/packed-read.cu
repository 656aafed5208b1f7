// A kernel reads a pitched matrix as if it were packed.
#include <cstdio>
#include <vector>

__global__ void columnSums(const int* m, size_t pitch, int w, int h, int* out) {
    int x = threadIdx.x, sum = 0;
    for (int y = 0; y < h; ++y) {
#ifdef FIXED
        sum += m[y * (pitch / sizeof(int)) + x];
#else
        sum += m[y * w + x]; // expect: error padding-access
#endif
    }
    out[x] = sum;
}

int main() {
    const int w = 5, h = 4;
    const size_t line = w * sizeof(int);
    std::vector<int> m(w * h, 3);
    int *d, *d_out;
    size_t pitch;
    cudaMallocPitch(&d, &pitch, line, h);
    cudaMalloc(&d_out, line);
    cudaMemcpy2D(d, pitch, m.data(), line, line, h, cudaMemcpyHostToDevice);
    columnSums<<<1, w>>>(d, pitch, w, h, d_out);
    cudaMemcpy(m.data(), d_out, line, cudaMemcpyDeviceToHost);
    printf("%d\n", m[w - 1]);
    cudaFree(d);
    cudaFree(d_out);
    return 0;
}
