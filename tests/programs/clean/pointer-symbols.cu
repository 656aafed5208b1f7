// A device pointer is stored in a symbol, and symbols are reached by offset and address.
#include <cstdio>

__device__ float* buffer;
__device__ int counters[4] = {1, 2, 3, 4};

struct Params {
    float scale;
    int shift;
};

__constant__ Params params = {1.0f, 0};

__global__ void fill() {
    buffer[threadIdx.x] = counters[threadIdx.x] * params.scale + params.shift;
    counters[threadIdx.x] += 10;
}

int main() {
    float* d;
    cudaMalloc(&d, 4 * sizeof(float));
    cudaMemcpyToSymbol(buffer, &d, sizeof d);
    Params p = {0.5f, 100};
    cudaMemcpyToSymbolAsync(params, &p, sizeof p, 0, cudaMemcpyHostToDevice, 0);
    int nine = 9;
    cudaMemcpyToSymbol(counters, &nine, sizeof nine, 2 * sizeof(int));
    int* d_counters;
    size_t size;
    cudaGetSymbolAddress((void**)&d_counters, counters);
    cudaGetSymbolSize(&size, counters);
    cudaMemset(d_counters, 0, sizeof(int));
    fill<<<1, 4>>>();
    float* back;
    cudaMemcpyFromSymbol(&back, buffer, sizeof back);
    float out[4];
    int counts[4];
    cudaMemcpy(out, back, sizeof out, cudaMemcpyDeviceToHost);
    cudaMemcpy(counts, d_counters, size, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 4; ++i) {
        printf("%g %d\n", out[i], counts[i]);
    }
    cudaFree(back);
    return 0;
}
