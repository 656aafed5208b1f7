// A row's offset is added in elements to a char pointer.
#include <cstdio>

__global__ void fill(char* base, int w) {
#ifdef FIXED
    float* row = (float*)(base + threadIdx.x * w * sizeof(float));
#else
    float* row = (float*)(base + threadIdx.x * w);
#endif
    row[0] = threadIdx.x; // expect: error misaligned
}

int main() {
    const int w = 5, h = 3;
    float out[h * w] = {};
    char* d;
    cudaMalloc(&d, sizeof out);
    cudaMemset(d, 0, sizeof out);
    fill<<<1, h>>>(d, w);
    cudaMemcpy(out, d, sizeof out, cudaMemcpyDeviceToHost);
    printf("%g\n", out[2 * w]);
    cudaFree(d);
    return 0;
}
