// A negative char indexes a histogram in a device symbol.
#include <cstdio>

__device__ unsigned bins[256];

__global__ void histogram(const signed char* text) {
#ifdef FIXED
    int bin = (unsigned char)text[threadIdx.x];
#else
    int bin = text[threadIdx.x];
#endif
    atomicAdd(&bins[bin], 1u); // expect: error out-of-bounds
}

int main() {
    const char text[] = "caf\xe9 cr\xe8me";
    signed char* d_text;
    cudaMalloc(&d_text, sizeof text);
    cudaMemcpy(d_text, text, sizeof text, cudaMemcpyHostToDevice);
    histogram<<<1, sizeof text - 1>>>(d_text);
    unsigned out[256] = {};
    cudaMemcpyFromSymbol(out, bins, sizeof out);
    printf("%u %u\n", out['c'], out[0xe9]);
    cudaFree(d_text);
    return 0;
}
