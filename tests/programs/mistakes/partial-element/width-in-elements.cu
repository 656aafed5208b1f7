// The width of a 2-D upload is in elements.
#include <cstdio>
#include <vector>

__global__ void rowSums(const char* base, size_t pitch, int w, int* out) {
    const int* row = (const int*)(base + threadIdx.x * pitch);
    int sum = 0;
    for (int x = 0; x < w; ++x) {
        sum += row[x];
    }
    out[threadIdx.x] = sum;
}

int main() {
    const int w = 8, h = 3;
    const size_t line = w * sizeof(int);
    std::vector<int> m(w * h, 2);
    int* d;
    int* d_out;
    size_t pitch;
    cudaMallocPitch(&d, &pitch, line, h);
    cudaMalloc(&d_out, h * sizeof(int));
#ifdef FIXED
    cudaMemcpy2D(d, pitch, m.data(), line, line, h, cudaMemcpyHostToDevice);
#else
    cudaMemcpy2D(d, pitch, m.data(), line, w, h, // expect: error partial-element
                 cudaMemcpyHostToDevice);
#endif
    rowSums<<<1, h>>>((char*)d, pitch, w, d_out);
    int out[h];
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d\n", out[2]);
    cudaFree(d);
    cudaFree(d_out);
    return 0;
}
